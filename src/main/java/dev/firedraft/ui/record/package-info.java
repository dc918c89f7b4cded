/** The tab that records a running app. */
@NullMarked
package dev.firedraft.ui.record;

import org.jspecify.annotations.NullMarked;
