/** What all refactorings share. */
@NullMarked
package dev.firedraft.refactor;

import org.jspecify.annotations.NullMarked;
