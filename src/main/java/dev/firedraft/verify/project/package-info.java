/** Requests with known values, and the emulator project that answers them. */
@NullMarked
package dev.firedraft.verify.project;

import org.jspecify.annotations.NullMarked;
