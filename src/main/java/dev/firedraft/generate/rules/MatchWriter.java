package dev.firedraft.generate.rules;

import dev.firedraft.access.GroupGuard;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Overlap;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Operation;
import dev.firedraft.schema.Shards;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the match of one collection, or of one collection group. */
final class MatchWriter {
    private final Vocabulary vocabulary;

    MatchWriter(Policy policy) {
        vocabulary = new Vocabulary(policy);
    }

    static boolean isOpenToClients(Guard guard) {
        return WriteConditions.takesWrites(guard)
                || guard.permits().values().stream().anyMatch(permits -> !permits.isEmpty());
    }

    Scope scope(PathTemplate path) {
        return new Scope(path, vocabulary);
    }

    /** What this match costs a request for a document that it fits but does not guard. */
    int costToOthers(Guard guard) {
        Expr gate = gate(scope(guard.path()), guard.overlaps());
        return gate.equals(Expr.TRUE) ? 0 : gate.cost() + 1;
    }

    /** @param elsewhere the expressions that other matches spend on a request for one of these documents */
    WrittenMatch write(Guard guard, Omissions omissions, int elsewhere) {
        Scope scope = scope(guard.path());
        Validation validation = new Validation(scope, guard.collection(), omissions);
        Expr valid = WriteConditions.takesWrites(guard) ? validation.write() : Expr.TRUE;
        WriteConditions writes = new WriteConditions(guard, scope);
        Map<Operation, Expr> conditions = new EnumMap<>(Operation.class);
        List<RuleCost> costs = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            Expr condition = switch (operation) {
                case GET -> new PermitWriter(scope, List.of()).anyOf(guard.permits(operation), Syntax.STORED);
                case LIST -> list(guard, scope);
                default -> writes.of(operation, valid);
            };
            if (!condition.equals(Expr.FALSE)) {
                List<Overlap> excluded = Lists.filter(
                        guard.overlaps(), overlap -> operation != Operation.LIST || !amongResults(overlap, guard));
                Expr gated = Expr.gated(gate(scope, excluded), condition);
                conditions.put(operation, gated);
                costs.add(new RuleCost(
                        guard.path(), operation, gated.cost() + elsewhere, Lookups.most(guard, operation)));
            }
        }
        String path = scope.matchPath();
        Shards shards = guard.shards();
        List<String> comments = new ArrayList<>();
        if (!path.equals("/" + guard.path())) {
            comments.add("/" + guard.path());
        }
        if (shards != null) {
            comments.add("The shards of " + shards.counter());
        }
        if (Lists.any(validation.unenforced(), left -> left.reason() == Unenforced.Reason.BUDGET)) {
            comments.add("Some validation is left out to stay within Firestore's limits");
        }
        return new WrittenMatch(
                WrittenMatch.match(path, String.join(". ", comments), conditions, scope),
                omissions,
                costs,
                validation.unenforced());
    }

    WrittenMatch write(GroupGuard group) {
        PathTemplate path = new PathTemplate(List.of(group.collectionId(), "{" + unused("documentId") + "}"));
        Scope scope = scope(path);
        PermitWriter permits = new PermitWriter(scope, List.of());
        Expr condition = Expr.gated(
                scope.fixedIds(), Expr.all(Lists.map(group.demands(), demand -> permits.anyOf(demand, Syntax.STORED))));
        String text = WrittenMatch.match(
                "/{" + unused("path") + "=**}" + scope.matchPath(),
                "Collection-group queries: every collection named " + group.collectionId() + ", at any depth",
                Map.of(Operation.LIST, condition),
                scope);
        int lookups = Lookups.most(group);
        return new WrittenMatch(
                text,
                Omissions.none(CollectionDef.at(path)),
                List.of(new RuleCost(path, Operation.LIST, condition.cost(), lookups)),
                List.of());
    }

    private String unused(String name) {
        return vocabulary.isUsers(name) ? unused(name + "_") : name;
    }

    /** Keeps the match to its own documents. */
    private static Expr gate(Scope scope, List<Overlap> overlaps) {
        if (overlaps.isEmpty()) {
            return scope.fixedIds();
        }
        List<Expr> terms = new ArrayList<>(List.of(scope.fixedIds()));
        Map<Integer, List<String>> byPosition = new TreeMap<>();
        for (Overlap overlap : overlaps) {
            if (overlap.positions().size() == 1) {
                int at = overlap.positions().get(0);
                byPosition
                        .computeIfAbsent(at, key -> new ArrayList<>())
                        .add(Syntax.string(overlap.path().segments().get(at)));
            } else {
                terms.add(isNot(overlap, scope));
            }
        }
        byPosition.forEach((at, ids) -> terms.add(scope.atom(
                ids.size() == 1
                        ? scope.id(at) + " != " + ids.get(0)
                        : "!(" + scope.id(at) + " in " + Syntax.list(ids) + ")")));
        return Expr.all(terms);
    }

    private static Expr isNot(Overlap overlap, Scope scope) {
        return Expr.any(Lists.map(
                overlap.positions(),
                at -> scope.atom(scope.id(at) + " != "
                        + Syntax.string(overlap.path().segments().get(at)))));
    }

    private static boolean amongResults(Overlap overlap, Guard guard) {
        return overlap.positions().contains(guard.path().segments().size() - 1);
    }

    /** A query does not say which ids it returns, so it must satisfy the grants of any fixed document among them too. */
    private static Expr list(Guard guard, Scope scope) {
        PermitWriter permits = new PermitWriter(scope, List.of());
        List<Expr> terms = new ArrayList<>(List.of(permits.anyOf(guard.permits(Operation.LIST), Syntax.STORED)));
        for (Overlap overlap : guard.overlaps()) {
            List<Permit> listing = overlap.listing();
            if (listing != null && amongResults(overlap, guard)) {
                terms.add(Expr.any(isNot(overlap, scope), permits.anyOf(listing, Syntax.STORED)));
            }
        }
        return Expr.all(terms);
    }
}
