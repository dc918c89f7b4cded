package dev.firedraft.rules;

import java.util.List;

/**
 * A parsed {@code firestore.rules}.
 *
 * @param body what the service holds, after any functions that stand outside it
 */
public record RulesFile(String name, int version, List<Declaration> body) {}
