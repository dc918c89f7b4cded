/** Refactorings that turn a field into documents. */
@NullMarked
package dev.firedraft.refactor.structure.extract;

import org.jspecify.annotations.NullMarked;
