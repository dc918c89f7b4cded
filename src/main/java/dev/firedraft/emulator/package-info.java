/** Google's Firestore emulator: finding, fetching and running it, and talking to it as any caller. */
@NullMarked
package dev.firedraft.emulator;

import org.jspecify.annotations.NullMarked;
