/** Keeps a folder of generated files in step with the model, without losing what others wrote there. */
@NullMarked
package dev.firedraft.code.folder;

import org.jspecify.annotations.NullMarked;
