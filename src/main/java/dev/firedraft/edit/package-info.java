/** Edits, as pure functions from one model to the next. Every use follows a rename or a move. */
@NullMarked
package dev.firedraft.edit;

import org.jspecify.annotations.NullMarked;
