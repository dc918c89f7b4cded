/** Runs a whole model on an emulator: its access patterns, what its rules must refuse, and its indexes. */
@NullMarked
package dev.firedraft.verify;

import org.jspecify.annotations.NullMarked;
