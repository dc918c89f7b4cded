/** Refactorings of transactions and batches. */
@NullMarked
package dev.firedraft.refactor.workload.commit;

import org.jspecify.annotations.NullMarked;
