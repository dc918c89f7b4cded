/** Evaluates rules for a request, as the emulator does, or as far as the request is known. */
@NullMarked
package dev.firedraft.rules.eval;

import org.jspecify.annotations.NullMarked;
