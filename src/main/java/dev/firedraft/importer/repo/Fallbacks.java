package dev.firedraft.importer.repo;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.condition.Statement;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Where a reading of the rules has proved wrong, and a plainer one is to be taken.
 *
 * @param changeable the collections in which an update may change the fields that grants test
 * @param plain the collections whose validation and guards of fields stay expressions
 * @param cautious the operations of a collection that get only the plainest grants
 * @param ungranted the operations of a collection that get no grants
 * @param kept the statements that stay word for word, and for which operations
 */
record Fallbacks(
        Set<PathTemplate> changeable,
        Set<PathTemplate> plain,
        Map<PathTemplate, Set<Operation>> cautious,
        Map<PathTemplate, Set<Operation>> ungranted,
        Map<Statement, Set<Operation>> kept) {
    Fallbacks() {
        this(new HashSet<>(), new HashSet<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
    }

    boolean beCautious(PathTemplate collection, Set<Operation> operations) {
        return cautious.computeIfAbsent(collection, key -> EnumSet.noneOf(Operation.class))
                .addAll(operations);
    }

    boolean ungrant(PathTemplate collection, Operation operation) {
        return ungranted
                .computeIfAbsent(collection, key -> EnumSet.noneOf(Operation.class))
                .add(operation);
    }

    boolean keep(Statement statement, Operation operation) {
        return kept.computeIfAbsent(statement, key -> EnumSet.noneOf(Operation.class))
                .add(operation);
    }
}
