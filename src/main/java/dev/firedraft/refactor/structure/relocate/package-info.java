/** Refactorings that move a collection to or from the root, or query it across its parents. */
@NullMarked
package dev.firedraft.refactor.structure.relocate;

import org.jspecify.annotations.NullMarked;
