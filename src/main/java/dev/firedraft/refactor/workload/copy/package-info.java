/** Refactorings that add a copy of a field, drop one, or change how it is kept in step. */
@NullMarked
package dev.firedraft.refactor.workload.copy;

import org.jspecify.annotations.NullMarked;
