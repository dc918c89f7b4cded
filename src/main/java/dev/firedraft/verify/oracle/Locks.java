package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.States;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields that no client may change once a document exists, and those that only some grants may. */
public record Locks(DocumentSchema schema, Ways ways) {
    /** Each with its reason. */
    public Map<FieldPath, String> of(CollectionDef collection) {
        Map<FieldPath, String> locks = new LinkedHashMap<>();
        for (PlacedField placed : PlacedField.allOf(collection)) {
            reason(placed.field()).ifPresent(reason -> locks.put(placed.path(), reason));
        }
        for (FieldPath owner : held(collection, ways.ownersIn(collection))) {
            if (Lists.none(ways.of(collection, Operation.UPDATE), way -> way.names(owner))) {
                locks.putIfAbsent(owner, "names the owner");
            }
        }
        for (FieldPath field : held(collection, ways.pinnedIn(collection))) {
            if (!ways.comparedIn(collection).contains(field)
                    || Lists.none(ways.of(collection, Operation.UPDATE), way -> way.names(field))) {
                locks.putIfAbsent(field, "says who decides about the document");
            }
        }
        collection.idFields().forEach(part -> locks.putIfAbsent(part, "is part of the id"));
        for (Link.Counter counter : new Counters(schema).counting(collection, Derived.Keeper.CLIENT)) {
            Stream.concat(counter.derived().viaField().stream(), counter.derived().summed().stream())
                    .forEach(field -> locks.putIfAbsent(field, "feeds the counter " + counter.field()));
        }
        return locks;
    }

    /** Whether one way to update may change a field that is not locked. */
    public boolean lets(CollectionDef collection, Way way, Client client, FieldPath field) {
        List<FieldPath> byName = Stream.of(
                        held(collection, ways.ownersIn(collection)),
                        held(collection, ways.comparedIn(collection)),
                        way.admitsStrangers() ? held(collection, ways.memberListsIn(collection)) : List.<FieldPath>of(),
                        way.limits().isEmpty()
                                ? Lists.map(new States(schema, collection).filledByMoves(), PlacedField::path)
                                : List.<FieldPath>of())
                .flatMap(List::stream)
                .toList();
        return way.covers(field, client)
                && Lists.all(byName, guarded -> !guarded.overlaps(field) || way.names(guarded))
                && Lists.all(
                        new States(schema, collection).fields(),
                        state -> !state.path().overlaps(field) || moves(way, state));
    }

    private static List<FieldPath> held(CollectionDef collection, List<FieldPath> tested) {
        return Lists.filter(tested, field -> !collection.has(field, found -> found.is(Flag.CHANGEABLE)));
    }

    private static boolean moves(Way way, PlacedField state) {
        return States.lifecycleOf(state).transitions().isEmpty()
                ? way.names(state.path())
                : state.path().equals(way.moves());
    }

    /** The steps to which a way holds a number that it opens to strangers by name; none where it may become anything. */
    public List<Datum> stepsOf(CollectionDef collection, Way way, Client client, FieldPath field) {
        Steps steps = new Steps(schema);
        if (!way.admitsStrangers()
                || !way.names(field)
                || way.isSet(field)
                || !collection.has(field, number -> number.type().isNumber() && number.derived() == null)) {
            return List.of();
        }
        boolean othersMay = Lists.any(
                ways.of(collection, Operation.UPDATE),
                other -> !other.admitsStrangers() && other.covers(field, client));
        return steps.isAlsoSet(collection, field) && !othersMay ? List.of() : steps.stated(collection, field);
    }

    private static Optional<String> reason(Field field) {
        Derived derived = field.derived();
        if (field.serverOnly() || field.immutable()) {
            return Optional.of(field.serverOnly() ? "is written by servers only" : "is immutable");
        }
        if (field.copyOf() != null) {
            return Optional.of("is a copy");
        }
        return derived != null && derived.by() == Derived.Keeper.TRIGGER
                ? Optional.of("is kept by a trigger")
                : Optional.empty();
    }
}
