/** The commands that make a model from what exists. */
@NullMarked
package dev.firedraft.cli.imports;

import org.jspecify.annotations.NullMarked;
