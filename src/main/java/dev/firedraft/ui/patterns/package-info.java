/** The Patterns tab: every pattern with its figures, in a table that sorts. */
@NullMarked
package dev.firedraft.ui.patterns;

import org.jspecify.annotations.NullMarked;
