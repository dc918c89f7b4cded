/** What the parts of one window share. */
@NullMarked
package dev.firedraft.ui.workbench;

import org.jspecify.annotations.NullMarked;
