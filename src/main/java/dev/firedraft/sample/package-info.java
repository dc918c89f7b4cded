/** Makes sample documents that fit a model, and writes them to an emulator. */
@NullMarked
package dev.firedraft.sample;

import org.jspecify.annotations.NullMarked;
