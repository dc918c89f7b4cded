/** Turns the pointer, the keys and the context menus into edits. */
@NullMarked
package dev.firedraft.ui.diagram.gesture;

import org.jspecify.annotations.NullMarked;
