/** The form of an access pattern and its steps. */
@NullMarked
package dev.firedraft.ui.inspector.pattern;

import org.jspecify.annotations.NullMarked;
