package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may write which field. These are access checks: neither {@code "validate": false} nor the budget drops them.
 *
 * @param locked fields that no update may change
 * @param serverOnly fields that a create may not hold
 * @param serverTimes fields that a client can set only to the time of the request
 * @param counters counters and sums that the document stores, each of which starts at 0
 * @param free those of them that an update may move, and by what
 */
public record FieldGuards(
        Map<FieldPath, Lock> locked,
        List<FieldPath> serverOnly,
        List<PlacedField> serverTimes,
        List<FieldPath> counters,
        Map<PlacedField, List<Value>> free) {
    public static final FieldGuards NONE = new FieldGuards(Map.of(), List.of(), List.of(), List.of(), Map.of());

    /**
     * @param locks what grants, the id and other collections' counters lock
     * @param clientKept the counters that move with the documents that they count
     * @param refilled the copies that change with the field that points at their source
     */
    static FieldGuards of(
            CollectionDef collection,
            Map<FieldPath, Lock> locks,
            Set<FieldPath> clientKept,
            Set<FieldPath> refilled,
            Increments increments) {
        Map<FieldPath, Lock> locked = new LinkedHashMap<>();
        Set<FieldPath> serverOnly = new LinkedHashSet<>();
        Set<PlacedField> serverTimes = new LinkedHashSet<>();
        Set<FieldPath> counters = new LinkedHashSet<>();
        Map<PlacedField, List<Value>> free = new LinkedHashMap<>();
        for (PlacedField placed : definitions(collection)) {
            Field field = placed.field();
            if (field.isSharded()) {
                continue;
            }
            lockOf(field, clientKept.contains(placed.path()), refilled.contains(placed.path()))
                    .ifPresent(lock -> locked.putIfAbsent(placed.path(), lock));
            if (field.derived() != null) {
                counters.add(placed.path());
            } else if (field.serverOnly()) {
                serverOnly.add(placed.path());
            } else if (field.serverTime() && field.type() == FieldType.TIMESTAMP) {
                serverTimes.add(placed);
            }
            if (isFree(field.derived()) && !locked.containsKey(placed.path())) {
                List<Value> steps = Lists.filter(
                        increments.ofCounter(Place.of(collection.path(), placed.path())),
                        step -> Literals.isOfType(step, field.type()));
                if (steps.isEmpty()) {
                    locked.put(placed.path(), Lock.UNMOVED);
                } else {
                    free.put(placed, steps);
                }
            }
        }
        locks.forEach(locked::putIfAbsent);
        return new FieldGuards(
                Collections.unmodifiableMap(locked),
                List.copyOf(serverOnly),
                List.copyOf(serverTimes),
                List.copyOf(counters),
                Collections.unmodifiableMap(free));
    }

    /** Every field of every variant; where variants share a name, what any of them guards is guarded in all. */
    public static List<PlacedField> definitions(CollectionDef collection) {
        Variants variants = collection.variants();
        if (variants == null) {
            return PlacedField.allOf(collection);
        }
        return Lists.flatMap(
                Lists.concat(List.of(collection.commonFields()), Lists.map(variants.cases(), Variants.Case::fields)),
                fields -> PlacedField.allOf(CollectionDef.at(collection.path()).withFields(fields)));
    }

    /** Why a field, or a map round it, cannot change. */
    public Optional<Lock> lockOn(FieldPath field) {
        return Optional.ofNullable(locked.get(field)).or(() -> field.parent().flatMap(this::lockOn));
    }

    static boolean isFree(@Nullable Derived derived) {
        return derived != null && derived.source() instanceof Derived.Free && derived.by() == Derived.Keeper.CLIENT;
    }

    /** Whether the field, or a map round it, is marked as one that clients do not change. */
    static boolean isMarkedFixed(CollectionDef collection, FieldPath path) {
        return collection
                        .field(path)
                        .filter(field -> field.immutable() || field.serverOnly())
                        .isPresent()
                || path.parent()
                        .filter(parent -> isMarkedFixed(collection, parent))
                        .isPresent();
    }

    private static Optional<Lock> lockOf(Field field, boolean clientKept, boolean refilled) {
        return field.constraints().stream()
                .<Lock>flatMap(constraint -> Stream.ofNullable(constraint.<@Nullable Lock>match(
                        references -> null,
                        allowed -> null,
                        copy -> refilled
                                ? null
                                : copy.sync() == CopyOf.Sync.SNAPSHOT ? Lock.SNAPSHOT : Lock.SYNCED_COPY,
                        derived -> clientKept || isFree(derived) ? null : Lock.SERVER_COUNTER,
                        flag -> switch (flag) {
                            case SERVER_ONLY -> Lock.SERVER_ONLY;
                            case IMMUTABLE -> Lock.IMMUTABLE;
                            case OPTIONAL, NULLABLE, CHANGEABLE, SERVER_TIME, UNINDEXED, TTL, UNIQUE -> null;
                        },
                        range -> null,
                        matches -> null,
                        format -> null,
                        lifecycle -> null)))
                .min(Comparator.naturalOrder());
    }
}
