/** Refactorings between a feed that is pulled and one that is fanned out. */
@NullMarked
package dev.firedraft.refactor.workload.feed;

import org.jspecify.annotations.NullMarked;
