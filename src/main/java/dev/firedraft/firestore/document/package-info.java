/** Documents in memory, with writes and a query evaluator. */
@NullMarked
package dev.firedraft.firestore.document;

import org.jspecify.annotations.NullMarked;
