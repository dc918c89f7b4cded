/** JSON laid out for people to review. */
@NullMarked
package dev.firedraft.support.json;

import org.jspecify.annotations.NullMarked;
