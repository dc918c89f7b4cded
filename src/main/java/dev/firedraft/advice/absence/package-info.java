/** Queries that leave out the documents which lack a field. */
@NullMarked
package dev.firedraft.advice.absence;

import org.jspecify.annotations.NullMarked;
