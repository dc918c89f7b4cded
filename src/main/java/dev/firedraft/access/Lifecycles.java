package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the life cycles of one collection's fields add to its grants, and take from them. */
final class Lifecycles {
    private final CollectionDef collection;
    private final Map<PlacedField, Lifecycle> states = new LinkedHashMap<>();
    private final Map<Grant, FieldPath> moves = new LinkedHashMap<>();

    Lifecycles(CollectionDef collection) {
        this.collection = collection;
        Set<FieldPath> seen = new HashSet<>();
        FieldGuards.definitions(collection)
                .forEach(state -> state.field()
                        .constraint(Lifecycle.class)
                        .filter(first -> seen.add(state.path()))
                        .ifPresent(lifecycle -> states.put(state, lifecycle)));
        states.forEach((state, lifecycle) -> lifecycle
                .transitions()
                .forEach(move -> move.grants(state.path()).forEach(grant -> moves.put(grant, state.path()))));
    }

    /** The update grants that the transitions stand for. */
    List<Grant> grants() {
        return List.copyOf(moves.keySet());
    }

    void restrict(Map<Operation, List<Permit>> permits, Schema schema) {
        if (states.isEmpty()) {
            return;
        }
        List<Permit> stated = permits.getOrDefault(Operation.UPDATE, List.of());
        List<PlacedField> filled = Lists.filter(
                PlacedField.matching(collection, field -> field.optional() || field.nullable()),
                placed -> !moves.containsValue(placed.path())
                        && Lists.any(naming(placed.path(), stated), this::isMove)
                        && !isCreated(placed.path(), schema));
        permits.put(Operation.UPDATE, Lists.map(stated, permit -> permit.and(keeps(permit, filled))));
        List<PlacedField> later =
                Lists.filter(filled, placed -> Lists.all(naming(placed.path(), stated), this::isMove));
        states.forEach((state, lifecycle) -> permits.computeIfPresent(
                Operation.CREATE,
                (create, all) -> Lists.flatMap(all, permit -> Lists.map(starts(state, lifecycle), permit::and))));
        permits.computeIfPresent(
                Operation.CREATE,
                (create, all) -> Lists.map(
                        all,
                        permit -> permit.and(Lists.map(
                                Lists.filter(later, placed -> !permit.pins(placed.path())),
                                placed -> new Condition.Sets(
                                        new Assignment(placed.path(), Transform.SET, new Value.Null()),
                                        placed.field().type())))));
    }

    /** The ways in which a new document may hold a state. A variant without that field holds none. */
    private List<List<Condition>> starts(PlacedField state, Lifecycle lifecycle) {
        if (lifecycle.start().isEmpty()) {
            return List.of(List.of());
        }
        // A start that the field cannot hold is no state to create in.
        List<Condition> started = List.of(new Condition.OnField(
                null,
                state.path(),
                new FieldTest.Is(
                        Lists.filter(lifecycle.start(), start -> Literals.canHold(state.field(), start)),
                        state.field().type())));
        List<Value> without = Lists.map(
                Lists.filter(
                        collection.cases(),
                        variant -> Field.find(
                                        Lists.concat(collection.commonFields(), variant.fields()),
                                        state.path().first())
                                .isEmpty()),
                variant -> new Value.Text(variant.name()));
        Variants variants = collection.variants();
        return variants == null || without.isEmpty()
                ? List.of(started)
                : List.of(
                        started,
                        List.of(
                                new Condition.OnField(
                                        null, FieldPath.of(variants.by()), new FieldTest.Is(without, FieldType.STRING)),
                                new Condition.Not(new Condition.OnField(null, state.path(), new FieldTest.Present()))));
    }

    /** @param filled what transitions write, as an order gets its courier. Another grant has to name such a field to change it */
    private List<Condition> keeps(Permit permit, List<PlacedField> filled) {
        List<Condition> keeps = new ArrayList<>();
        states.forEach((state, lifecycle) -> {
            boolean mayMove = lifecycle.transitions().isEmpty()
                    ? permit.names(state.path())
                    : state.path().equals(moves.get(permit.grant()));
            if (!mayMove && permit.mayChange(state.path())) {
                keeps.add(new Condition.Keeps(state.path()));
            }
        });
        for (PlacedField placed : filled) {
            if (!permit.names(placed.path()) && permit.mayChange(placed.path()) && !permit.isLimitedToFields()) {
                keeps.add(new Condition.Keeps(placed.path()));
            }
        }
        return keeps;
    }

    private static List<Permit> naming(FieldPath field, List<Permit> updates) {
        return Lists.filter(updates, permit -> permit.names(field) && permit.covers(field));
    }

    private boolean isMove(Permit permit) {
        return moves.containsKey(permit.grant());
    }

    private boolean isCreated(FieldPath field, Schema schema) {
        return Lists.any(
                schema.writesTo(collection),
                write -> !write.pattern().actor().isServer()
                        && write.step().kind() == Step.WriteKind.CREATE
                        && write.step().namedFields().contains(field)
                        && !write.step().values().contains(new Assignment(field, Transform.SET, new Value.Null())));
    }
}
