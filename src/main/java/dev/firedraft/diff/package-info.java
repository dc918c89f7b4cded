/** Two designs side by side: structure, operations, the bill, indexes and access. */
@NullMarked
package dev.firedraft.diff;

import org.jspecify.annotations.NullMarked;
