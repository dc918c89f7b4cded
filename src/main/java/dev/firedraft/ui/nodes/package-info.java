/** Small builders of nodes that the panes and dialogs share. */
@NullMarked
package dev.firedraft.ui.nodes;

import org.jspecify.annotations.NullMarked;
