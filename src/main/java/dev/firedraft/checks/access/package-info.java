/** Steps and counters that the rules refuse, with their fixes. */
@NullMarked
package dev.firedraft.checks.access;

import org.jspecify.annotations.NullMarked;
