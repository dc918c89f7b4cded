/** What it takes to reach a live project: its name, credentials and endpoints. */
@NullMarked
package dev.firedraft.live;

import org.jspecify.annotations.NullMarked;
