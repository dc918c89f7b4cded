/** The changes that can be made on the diagram. */
@NullMarked
package dev.firedraft.ui.diagram.edit;

import org.jspecify.annotations.NullMarked;
