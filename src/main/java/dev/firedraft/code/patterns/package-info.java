/** The targets for an app and for its servers: a function for each access pattern. */
@NullMarked
package dev.firedraft.code.patterns;

import org.jspecify.annotations.NullMarked;
