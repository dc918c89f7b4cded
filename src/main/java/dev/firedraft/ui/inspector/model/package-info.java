/** The form of the model as a whole. */
@NullMarked
package dev.firedraft.ui.inspector.model;

import org.jspecify.annotations.NullMarked;
