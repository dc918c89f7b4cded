/** Turns an access pattern into requests on the sample data, runs them, and acts out the triggers. */
@NullMarked
package dev.firedraft.verify.pattern;

import org.jspecify.annotations.NullMarked;
