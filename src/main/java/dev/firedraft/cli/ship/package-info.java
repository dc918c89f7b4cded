/** The commands that take a design to a repo, an emulator or a live project. */
@NullMarked
package dev.firedraft.cli.ship;

import org.jspecify.annotations.NullMarked;
