package dev.firedraft.generate.rules;

import dev.firedraft.access.GroupGuard;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Overlap;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.WideGuard;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesPrinter;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the match of one collection, or of one collection group. */
final class MatchWriter {
    private static final String INDENT = "    ";

    private final Policy policy;
    private final RoleFunctions roles;

    MatchWriter(Policy policy) {
        this.policy = policy;
        roles = new RoleFunctions(policy);
    }

    static boolean isOpenToClients(Guard guard) {
        return WriteConditions.takesWrites(guard)
                || guard.permits().values().stream().anyMatch(permits -> !permits.isEmpty());
    }

    Scope scope(PathTemplate path) {
        return new Scope(path, policy, roles);
    }

    /** The functions of the roles that the matches written so far call. */
    List<String> roles() {
        return Lists.map(roles.all(), function -> RulesPrinter.lines(function, INDENT));
    }

    /** What this match costs a request for a document that it fits but does not guard. */
    int costToOthers(Guard guard) {
        Scope scope = scope(guard.path());
        Term gate = gate(scope, guard.overlaps());
        return gate.equals(Term.TRUE) ? 0 : scope.cost(gate) + 1;
    }

    /** @param elsewhere the expressions that other matches spend on a request for one of these documents */
    WrittenMatch write(Guard guard, Omissions omissions, int elsewhere) {
        Scope scope = scope(guard.path());
        Validation validation = new Validation(scope, guard, omissions);
        Term valid = WriteConditions.takesWrites(guard) ? validation.write() : Term.TRUE;
        WriteConditions writes = new WriteConditions(guard, scope);
        Map<Operation, Term> conditions = new EnumMap<>(Operation.class);
        List<RuleCost> costs = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            Term condition = switch (operation) {
                case GET -> new PermitWriter(scope, List.of()).anyOf(guard.permits(operation), Terms.STORED);
                case LIST -> list(guard, scope);
                case CREATE, UPDATE, DELETE -> writes.of(operation, valid);
            };
            if (!condition.equals(Term.FALSE)) {
                List<Overlap> excluded = Lists.filter(
                        guard.overlaps(), overlap -> operation != Operation.LIST || !amongResults(overlap, guard));
                Term gated = gated(gate(scope, excluded), condition);
                conditions.put(operation, gated);
                costs.add(new RuleCost(
                        guard.path(),
                        operation,
                        scope.cost(gated) - writes.unreached(operation) + elsewhere,
                        Lookups.most(guard, operation) + Lookups.ofTies(new TieWriter(guard, scope), operation)));
            }
        }

        Shards shards = guard.shards();
        List<String> comments = new ArrayList<>();
        if (!scope.matchPath().equals(guard.path().segments())) {
            comments.add("/" + guard.path());
        }
        if (shards != null) {
            comments.add("The shards of " + shards.counter());
        }
        Claims claims = guard.claims();
        if (claims != null) {
            comments.add("Keeps " + claims.unique().path() + " unique in "
                    + claims.holder().path().collectionId());
        }
        if (Lists.any(validation.unenforced(), left -> left.reason() == Unenforced.Reason.BUDGET)) {
            comments.add("Some validation is left out to stay within Firestore's limits");
        }
        return new WrittenMatch(
                text(String.join(". ", comments), scope.matchPath(), scope.body(conditions)),
                omissions,
                costs,
                validation.unenforced());
    }

    WrittenMatch write(GroupGuard group) {
        PathTemplate path = new PathTemplate(List.of(group.collectionId(), "{" + unused("documentId") + "}"));
        Scope scope = scope(path);
        PermitWriter permits = new PermitWriter(scope, List.of());
        Term condition = gated(
                scope.fixedIds(), Terms.all(Lists.map(group.demands(), demand -> permits.anyOf(demand, Terms.STORED))));
        String text = text(
                "Collection-group queries: every collection named " + group.collectionId() + ", at any depth",
                Lists.insert(scope.matchPath(), 0, "{" + unused("path") + "=**}"),
                scope.body(Map.of(Operation.LIST, condition)));
        int lookups = Lookups.most(group);
        return new WrittenMatch(
                text,
                Omissions.none(CollectionDef.at(path)),
                List.of(new RuleCost(path, Operation.LIST, scope.cost(condition), lookups)),
                List.of());
    }

    String write(WideGuard match) {
        Scope scope = scope(match.path());
        Map<Operation, Term> conditions = new EnumMap<>(Operation.class);
        match.permits()
                .forEach((operation, ways) ->
                        conditions.put(operation, new PermitWriter(scope, List.of()).anyOf(ways, Terms.STORED)));
        conditions.values().removeIf(Term.FALSE::equals);
        return conditions.isEmpty() ? "" : text("", match.matchPath(), scope.body(conditions));
    }

    /** The last match of every file. */
    static String denial() {
        return text(
                "Everything else is for servers only.",
                List.of("{document=**}"),
                List.of(Declaration.Allow.of(EnumSet.allOf(Operation.class), Term.FALSE)));
    }

    private static String text(String comment, List<String> path, List<Declaration> body) {
        return RulesPrinter.lines(new Declaration.Match(0, comment, path, body), INDENT);
    }

    /** Evaluates {@code rest} only behind a gate, which then costs little where it is shut. */
    private static Term gated(Term gate, Term rest) {
        return gate.equals(Term.TRUE) || !(rest.is("&&") || rest.is("||"))
                ? Terms.all(gate, rest)
                : gate.op("&&", rest);
    }

    private String unused(String name) {
        return policy.isCustomName(name) ? unused(name + "_") : name;
    }

    /** Keeps the match to its own documents. */
    private static Term gate(Scope scope, List<Overlap> overlaps) {
        if (overlaps.isEmpty()) {
            return scope.fixedIds();
        }
        List<Term> terms = new ArrayList<>(List.of(scope.fixedIds()));
        Map<Integer, List<Term>> byPosition = new TreeMap<>();
        for (Overlap overlap : overlaps) {
            if (overlap.positions().size() == 1) {
                int at = overlap.positions().get(0);
                byPosition
                        .computeIfAbsent(at, key -> new ArrayList<>())
                        .add(Terms.string(overlap.path().segments().get(at)));
            } else {
                terms.add(isNot(overlap, scope));
            }
        }
        byPosition.forEach((at, ids) -> terms.add(
                ids.size() == 1
                        ? scope.id(at).op("!=", ids.get(0))
                        : scope.id(at).op("in", Term.list(ids)).not()));
        return Terms.all(terms);
    }

    private static Term isNot(Overlap overlap, Scope scope) {
        return Terms.any(Lists.map(
                overlap.positions(),
                at -> scope.id(at)
                        .op("!=", Terms.string(overlap.path().segments().get(at)))));
    }

    private static boolean amongResults(Overlap overlap, Guard guard) {
        return overlap.positions().contains(guard.path().segments().size() - 1);
    }

    /** A query does not say which ids it returns, so it must satisfy the grants of any fixed document among them too. */
    private static Term list(Guard guard, Scope scope) {
        PermitWriter permits = new PermitWriter(scope, List.of());
        List<Term> terms = new ArrayList<>(List.of(permits.anyOf(guard.permits(Operation.LIST), Terms.STORED)));
        for (Overlap overlap : guard.overlaps()) {
            List<Permit> listing = overlap.listing();
            if (listing != null && amongResults(overlap, guard)) {
                terms.add(Terms.any(isNot(overlap, scope), permits.anyOf(listing, Terms.STORED)));
            }
        }
        return Terms.all(terms);
    }
}
