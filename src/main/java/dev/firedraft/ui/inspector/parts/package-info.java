/** The frames and boxes that every form of the inspector is made of. */
@NullMarked
package dev.firedraft.ui.inspector.parts;

import org.jspecify.annotations.NullMarked;
