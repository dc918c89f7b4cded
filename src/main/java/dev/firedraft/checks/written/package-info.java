/** What is wrong with hand-written rules, found on the rules as they would run. */
@NullMarked
package dev.firedraft.checks.written;

import org.jspecify.annotations.NullMarked;
