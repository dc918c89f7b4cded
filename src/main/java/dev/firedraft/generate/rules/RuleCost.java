package dev.firedraft.generate.rules;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;

/**
 * The most that one request can take of Firestore's limits.
 *
 * @param expressions with those spent in other matches that the request's path also fits
 * @param lookups towards the limit of 10, without those of custom expressions
 */
public record RuleCost(PathTemplate collection, Operation operation, int expressions, int lookups) {}
