/** The Run tab. */
@NullMarked
package dev.firedraft.ui.run;

import org.jspecify.annotations.NullMarked;
