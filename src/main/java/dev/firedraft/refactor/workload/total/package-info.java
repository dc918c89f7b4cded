/** Refactorings of counts and sums: aggregating, keeping and sharding them. */
@NullMarked
package dev.firedraft.refactor.workload.total;

import org.jspecify.annotations.NullMarked;
