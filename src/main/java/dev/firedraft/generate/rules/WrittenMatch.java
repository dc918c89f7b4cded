package dev.firedraft.generate.rules;

import dev.firedraft.firestore.StorageSize;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import dev.firedraft.support.Words;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One match, as written under some economies. */
record WrittenMatch(String text, Omissions omissions, List<RuleCost> costs, List<Unenforced> unenforced) {
    private static final int USUAL_LENGTH = 2_048;

    int mostExpressions(Set<Operation> operations) {
        return costs.stream()
                .filter(cost -> operations.contains(cost.operation()))
                .mapToInt(RuleCost::expressions)
                .max()
                .orElse(0);
    }

    int bytes() {
        return StorageSize.utf8(text);
    }

    /** The lines of a match: the operations that share a condition share an {@code allow}. */
    static String match(String path, String comment, Map<Operation, Expr> conditions, Scope scope) {
        Map<Expr, Set<Operation>> byCondition = new LinkedHashMap<>();
        conditions.forEach((operation, condition) -> byCondition
                .computeIfAbsent(condition, key -> EnumSet.noneOf(Operation.class))
                .add(operation));
        StringBuilder text = new StringBuilder(USUAL_LENGTH)
                .append(comment.isEmpty() ? "" : "    " + Syntax.comment(comment) + "\n");
        text.append("    match ").append(path).append(" {\n");
        byCondition.forEach((condition, operations) -> {
            String start = Scope.INDENT + "allow " + methods(operations) + ": if ";
            text.append(start)
                    .append(condition.render(start.length(), Scope.INDENT + "  "))
                    .append(";\n");
        });
        scope.appendFunctions(text);
        return text.append("    }\n").toString();
    }

    private static String methods(Set<Operation> operations) {
        List<String> methods = Lists.map(List.copyOf(operations), operation -> {
            boolean read = Operation.READ.contains(operation);
            if (operations.containsAll(read ? Operation.READ : Operation.WRITE)) {
                return read ? "read" : "write";
            }
            return Words.of(operation);
        });
        return String.join(", ", Lists.distinct(methods));
    }
}
