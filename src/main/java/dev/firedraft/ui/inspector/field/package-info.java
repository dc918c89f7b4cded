/** The list of fields, and the form of one. */
@NullMarked
package dev.firedraft.ui.inspector.field;

import org.jspecify.annotations.NullMarked;
