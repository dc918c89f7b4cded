/** What a rules file means: its statements with every function written out, in one spelling, and whether one implies another. */
@NullMarked
package dev.firedraft.rules.condition;

import org.jspecify.annotations.NullMarked;
