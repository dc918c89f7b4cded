/** The Access tab. */
@NullMarked
package dev.firedraft.ui.access;

import org.jspecify.annotations.NullMarked;
