/** The security rules language as one tree. */
@NullMarked
package dev.firedraft.rules;

import org.jspecify.annotations.NullMarked;
