package dev.firedraft.generate.rules;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.PlacedField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The validation that a collection gives up to fit Firestore's limits: the first {@code taken} of a fixed order. Elements that can be bounded in total go first, then what the model only implies, then other elements; then constraints, the dearest before the others; then types, from the last field back; then the checks on keys.
 */
final class Omissions {
    private final CollectionDef collection;
    private final int taken;

    /** Few collections need it, so it is worked out when first asked for. */
    private @Nullable Map<Saving, Integer> order;

    enum Kind {
        /** Checking them one by one. */
        ELEMENTS,
        IMPLIED,
        ENUM_AND_LIMIT,
        TYPE,
        REQUIRED,
        KEYS
    }

    /** @param field null for the keys of the document itself */
    private record Saving(Kind kind, @Nullable FieldPath field) {}

    private Omissions(CollectionDef collection, @Nullable Map<Saving, Integer> order, int taken) {
        this.collection = collection;
        this.order = order;
        this.taken = taken;
    }

    static Omissions none(CollectionDef collection) {
        return new Omissions(collection, null, 0);
    }

    /** No validation at all, which takes no order to tell. */
    static Omissions all(CollectionDef collection) {
        return new Omissions(collection, null, Integer.MAX_VALUE);
    }

    private Map<Saving, Integer> order() {
        if (order == null) {
            order = orderOf(collection);
        }
        return order;
    }

    private static Map<Saving, Integer> orderOf(CollectionDef collection) {
        List<PlacedField> lastFirst = new ArrayList<>(FieldGuards.definitions(collection));
        Collections.reverse(lastFirst);
        Stream<Saving> lighter = lastFirst.stream()
                .sorted(Comparator.comparingInt(
                                (PlacedField placed) -> placed.field().allowed().size()
                                        + placed.field().element().allowed().size())
                        .reversed())
                .map(placed -> new Saving(Kind.ENUM_AND_LIMIT, placed.path()));
        Stream<Saving> untyped = lastFirst.stream().map(placed -> new Saving(Kind.TYPE, placed.path()));
        Map<Saving, Integer> order = new HashMap<>();
        Map<Boolean, List<Saving>> elements = lastFirst.stream()
                .collect(Collectors.partitioningBy(
                        placed -> Objects.requireNonNullElse(
                                                placed.field().values(),
                                                placed.field().element())
                                        .type()
                                == FieldType.STRING,
                        Collectors.mapping(placed -> new Saving(Kind.ELEMENTS, placed.path()), Collectors.toList())));
        Stream<Saving> implied = lastFirst.stream().map(placed -> new Saving(Kind.IMPLIED, placed.path()));
        Stream.of(
                        elements.getOrDefault(true, List.of()).stream(),
                        implied,
                        elements.getOrDefault(false, List.of()).stream(),
                        lighter,
                        untyped,
                        Stream.of(new Saving(Kind.REQUIRED, null), new Saving(Kind.KEYS, null)))
                .flatMap(savings -> savings)
                .forEachOrdered(saving -> order.putIfAbsent(saving, order.size()));
        return order;
    }

    /** How many there are to take. */
    int count() {
        return order().size();
    }

    /** How many leave only the checks on the document's own keys. */
    int countForKeysAlone() {
        return count() - 2;
    }

    int taken() {
        return taken;
    }

    Omissions first(int count) {
        return new Omissions(collection, order(), count);
    }

    boolean drops(Kind kind, @Nullable FieldPath field) {
        return taken == Integer.MAX_VALUE
                || (taken > 0 && order().getOrDefault(new Saving(kind, field), Integer.MAX_VALUE) < taken);
    }
}
