/** Reads the tests in hand-written rules as grants. */
@NullMarked
package dev.firedraft.access.idiom;

import org.jspecify.annotations.NullMarked;
