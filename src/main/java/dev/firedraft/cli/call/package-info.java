/** What the commands share: the terminal, exit codes and common arguments. */
@NullMarked
package dev.firedraft.cli.call;

import org.jspecify.annotations.NullMarked;
