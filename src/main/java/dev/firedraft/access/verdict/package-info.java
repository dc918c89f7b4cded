/** What the grants let each step do, decided without an emulator. */
@NullMarked
package dev.firedraft.access.verdict;

import org.jspecify.annotations.NullMarked;
