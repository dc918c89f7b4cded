/** The form of one collection, or of several. */
@NullMarked
package dev.firedraft.ui.inspector.collection;

import org.jspecify.annotations.NullMarked;
