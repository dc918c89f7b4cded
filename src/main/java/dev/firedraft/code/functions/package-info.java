/** The triggers of a design, as Cloud Functions. */
@NullMarked
package dev.firedraft.code.functions;

import org.jspecify.annotations.NullMarked;
