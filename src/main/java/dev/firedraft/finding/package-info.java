/** What can be said to be wrong with a model. */
@NullMarked
package dev.firedraft.finding;

import org.jspecify.annotations.NullMarked;
