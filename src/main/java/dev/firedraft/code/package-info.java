/** Generates code for an app from its design, and keeps the folder that it goes to. */
@NullMarked
package dev.firedraft.code;

import org.jspecify.annotations.NullMarked;
