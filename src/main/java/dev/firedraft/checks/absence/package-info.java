/** Queries that leave out the documents which lack a field. */
@NullMarked
package dev.firedraft.checks.absence;

import org.jspecify.annotations.NullMarked;
