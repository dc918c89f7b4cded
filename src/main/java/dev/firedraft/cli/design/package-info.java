/** The commands that judge, price, compare or mend a design. */
@NullMarked
package dev.firedraft.cli.design;

import org.jspecify.annotations.NullMarked;
