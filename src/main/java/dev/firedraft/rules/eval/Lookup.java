package dev.firedraft.rules.eval;

import dev.firedraft.firestore.PathTemplate;

/**
 * A document that the rules read, which is billed.
 *
 * @param path with a wildcard for each id that is not known, named after where it comes from
 * @param certain whether every such request reads it
 */
public record Lookup(PathTemplate path, String function, boolean certain) {}
