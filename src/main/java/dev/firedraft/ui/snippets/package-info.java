/** The Code tab: the generated code of one access pattern or trigger. */
@NullMarked
package dev.firedraft.ui.snippets;

import org.jspecify.annotations.NullMarked;
