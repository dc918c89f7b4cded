/** The table of who may do what, and the editor of one grant. */
@NullMarked
package dev.firedraft.ui.inspector.access;

import org.jspecify.annotations.NullMarked;
