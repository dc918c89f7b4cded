package dev.firedraft.ui.access;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Standing;
import dev.firedraft.access.WrittenPermits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Role;
import dev.firedraft.model.Value;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Who may do what, as entries of a table. It holds no controls. */
record AccessMatrix(Policy policy) {
    /**
     * One way in which a caller may do one thing.
     *
     * @param index of its grant among those of the operation; -1 for a transition, a match or hand-written rules
     */
    record Entry(Grant caller, Operation operation, String words, int index) {}

    List<Entry> of(CollectionDef collection) {
        List<Entry> entries = new ArrayList<>();
        boolean generated = policy.customRules().wholeFile().isEmpty();
        for (Operation operation : Operation.values()) {
            List<Grant> sound = Lists.map(policy.permits(collection, operation), Permit::grant);
            List<Grant> own = generated ? collection.access().of(operation) : List.of();
            for (int at = 0; at < own.size(); at++) {
                String lead = sound.contains(own.get(at)) ? "" : "no, since this grant has a fault: ";
                entries.addAll(entries(own.get(at), collection, operation, words -> lead + words, at));
            }
            for (Statement statement : policy.customRules().allowing(collection.path(), operation)) {
                String source = generated
                        ? ", by "
                                + policy.customRules()
                                        .placeOf(statement, statement.allow().line())
                        : "";
                for (Grant grant : grantsOf(statement, collection, operation)) {
                    entries.addAll(entries(grant, collection, operation, words -> words + source, -1));
                }
            }
        }
        for (PlacedField state : generated ? states(collection) : List.<PlacedField>of()) {
            for (Lifecycle.Transition move :
                    state.field().constraint(Lifecycle.class).orElseThrow().transitions()) {
                String words = Lists.join(move.from(), AccessMatrix::plain, " or ") + " → " + plain(move.to());
                move.by()
                        .forEach(grant -> entries.addAll(entries(
                                grant,
                                collection,
                                Operation.UPDATE,
                                rest -> rest.equals("yes") ? words : words + ", " + rest,
                                -1)));
            }
        }
        return Lists.distinct(entries);
    }

    /** A match keeps its roles, which its statement has written out. */
    private List<Grant> grantsOf(Statement statement, CollectionDef collection, Operation operation) {
        List<Permit> permits = statement.allow().line() == 0
                ? Lists.flatMap(
                        Lists.filter(
                                policy.matches(), match -> match.matchPath().equals(statement.path())),
                        match -> match.permits().getOrDefault(operation, List.of()))
                : new WrittenPermits(policy.schema(), collection, operation).of(statement);
        return Lists.distinct(Lists.map(permits, Permit::grant));
    }

    private static List<Entry> entries(
            Grant grant, CollectionDef collection, Operation operation, UnaryOperator<String> said, int index) {
        return Lists.map(CellWords.ways(grant), way -> {
            Grant caller = CellWords.callerOf(way, collection.path());
            return new Entry(caller, operation, said.apply(CellWords.of(way, caller)), index);
        });
    }

    /** From the widest to the narrowest, with each role of the model. */
    List<Grant> callers() {
        List<Grant> known = Lists.concat(
                List.of(new Grant.Anyone(), new Grant.SignedIn()),
                Lists.<Role, Grant>map(policy.schema().model().roles(), role -> new Grant.HasRole(role.name())));
        return Lists.union(
                known, Lists.map(Lists.flatMap(policy.schema().catalog().collections(), this::of), Entry::caller));
    }

    /** Whether whoever is the one is also the other. */
    boolean counts(Grant caller, Grant as) {
        if (caller.equals(as) || as instanceof Grant.Anyone || caller instanceof Grant.Anyone) {
            return caller.equals(as) || as instanceof Grant.Anyone;
        }
        List<List<Condition>> held = standings(caller);
        return as instanceof Grant.SignedIn
                || (!held.isEmpty()
                        && Lists.all(
                                held,
                                way -> Lists.any(
                                        standings(as),
                                        asked -> Lists.all(asked, condition -> Standing.implies(way, condition)))));
    }

    private List<List<Condition>> standings(Grant caller) {
        return caller instanceof Grant.HasRole role
                ? policy.caller(new Actor.InRole(role.name())).role()
                : List.of(Permit.of(caller, PathTemplate.parse("any/{id}")).conditions());
    }

    static List<PlacedField> states(CollectionDef collection) {
        return PlacedField.matching(
                collection, field -> field.constraint(Lifecycle.class).isPresent());
    }

    static String plain(Value state) {
        return state instanceof Value.Text text ? text.value() : state.describe();
    }
}
