/** The command that records a running app. */
@NullMarked
package dev.firedraft.cli.record;

import org.jspecify.annotations.NullMarked;
