/** A step as one line of text: printing it, reading it, and what may be typed next. */
@NullMarked
package dev.firedraft.edit.line;

import org.jspecify.annotations.NullMarked;
