package dev.firedraft.verify.oracle;
import dev.firedraft.support.NotYet;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields that no client may change once a document exists. */
public record Locks(DocumentSchema schema) {
    /** Each with its reason. */
    public Map<FieldPath, String> of(CollectionDef collection) {
        Map<FieldPath, String> locks = new LinkedHashMap<>();
        for (PlacedField placed : PlacedField.allOf(collection)) {
            reason(placed.field()).ifPresent(reason -> locks.put(placed.path(), reason));
        }
        for (Grant test : HeldGrants.testsOn(collection, schema)) {
            if (namesOwner(test)) {
                test.testedField().ifPresent(field -> locks.putIfAbsent(field, "names the owner"));
            }
        }
        collection.idFields().forEach(part -> locks.putIfAbsent(part, "is part of the id"));
        for (Link.Counter counter : new Counters(schema).counting(collection, Derived.Keeper.CLIENT)) {
            Stream.concat(counter.derived().viaField().stream(), counter.derived().summed().stream())
                    .forEach(field -> locks.putIfAbsent(field, "feeds the counter " + counter.field()));
        }
        return locks;
    }

    private static boolean namesOwner(Grant test) {
        return test.match(
                anyone -> false,
                signedIn -> false,
                owner -> true,
                member -> false,
                claim -> false,
                equals -> equals.value() instanceof Value.Caller,
                exists -> false,
                other -> false,
                all -> false,
                custom -> false,
                limited -> false, accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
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
