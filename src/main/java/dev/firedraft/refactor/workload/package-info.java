/** Refactorings that change how data is read and written, and leave it where it lies. */
@NullMarked
package dev.firedraft.refactor.workload;

import org.jspecify.annotations.NullMarked;
