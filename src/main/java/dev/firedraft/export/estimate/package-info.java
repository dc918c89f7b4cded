/** An analysis as a readable table, as JSON and as CSV. */
@NullMarked
package dev.firedraft.export.estimate;

import org.jspecify.annotations.NullMarked;
