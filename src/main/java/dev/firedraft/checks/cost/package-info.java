/** The budget, prices and unindexed queries. */
@NullMarked
package dev.firedraft.checks.cost;

import org.jspecify.annotations.NullMarked;
