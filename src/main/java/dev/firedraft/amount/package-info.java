/** Numbers: formulas, variables, typical and worst cases, and how they are shown. */
@NullMarked
package dev.firedraft.amount;

import org.jspecify.annotations.NullMarked;
