/** Looks for requests that rules allow or refuse. What it finds is evaluated, and what it does not find is not shown to be impossible. */
@NullMarked
package dev.firedraft.rules.search;

import org.jspecify.annotations.NullMarked;
