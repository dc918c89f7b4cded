/** The Data tab. */
@NullMarked
package dev.firedraft.ui.data;

import org.jspecify.annotations.NullMarked;
