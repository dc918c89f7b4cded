/** What a verification found, and its forms for people and for programs. */
@NullMarked
package dev.firedraft.verify.result;

import org.jspecify.annotations.NullMarked;
