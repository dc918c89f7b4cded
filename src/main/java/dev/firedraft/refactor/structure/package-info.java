/** The refactorings that change where data lies, and the checks that say where they can be done. */
@NullMarked
package dev.firedraft.refactor.structure;

import org.jspecify.annotations.NullMarked;
