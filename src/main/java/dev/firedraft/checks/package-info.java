/** A class for each modeling mistake. */
@NullMarked
package dev.firedraft.checks;

import org.jspecify.annotations.NullMarked;
