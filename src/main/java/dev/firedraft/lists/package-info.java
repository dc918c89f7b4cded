/** What the immutable lists of every other package are made and searched with. */
@NullMarked
package dev.firedraft.lists;

import org.jspecify.annotations.NullMarked;
