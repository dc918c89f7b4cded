/** Learns access patterns, collections and missing indexes from the requests of a running app. */
@NullMarked
package dev.firedraft.record;

import org.jspecify.annotations.NullMarked;
