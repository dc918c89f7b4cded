/** What the diagram shows, and how it gets onto the screen or into a picture. */
@NullMarked
package dev.firedraft.ui.diagram.view;

import org.jspecify.annotations.NullMarked;
