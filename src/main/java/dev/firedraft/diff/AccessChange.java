package dev.firedraft.diff;

import dev.firedraft.firestore.PathTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Somebody who can now do what they could not, or the reverse.
 *
 * @param collection null for the database as a whole
 */
public record AccessChange(boolean gained, @Nullable PathTemplate collection, String what) {}
