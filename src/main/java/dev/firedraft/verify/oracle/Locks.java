package dev.firedraft.verify.oracle;

import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Link;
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
            if (test instanceof Grant.Owner
                    || (test instanceof Grant.FieldEquals equals && equals.value() instanceof Value.Caller)) {
                HeldGrants.fieldOf(test).ifPresent(field -> locks.putIfAbsent(field, "names the owner"));
            }
        }
        DocumentSchema.idParts(collection).forEach(part -> locks.putIfAbsent(part, "is part of the id"));
        for (Link.Counter counter : new Counters(schema).counting(collection, Derived.Keeper.CLIENT)) {
            Stream<FieldPath> via = Stream.ofNullable(counter.derived().via())
                    .filter(name -> !PathTemplate.isWildcard(name))
                    .map(FieldPath::parse);
            Stream<FieldPath> summed =
                    counter.derived().source() instanceof Derived.Sum sum ? Stream.of(sum.field()) : Stream.empty();
            Stream.concat(via, summed)
                    .forEach(field -> locks.putIfAbsent(field, "feeds the counter " + counter.field()));
        }
        return locks;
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
