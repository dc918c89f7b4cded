/** The fixes for findings about access: they take from what clients may do, and add nothing to it. */
@NullMarked
package dev.firedraft.refactor.access;

import org.jspecify.annotations.NullMarked;
