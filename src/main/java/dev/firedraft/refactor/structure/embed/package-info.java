/** The refactoring that turns a subcollection into a field of its parent. */
@NullMarked
package dev.firedraft.refactor.structure.embed;

import org.jspecify.annotations.NullMarked;
