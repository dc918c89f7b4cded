package dev.firedraft.access.verdict;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.Guard;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Whether the rules accept the fields and values that a write step states. */
final class StatedValues {
    private StatedValues() {}

    /** Why the rules refuse them, as a sentence. */
    static Optional<String> fault(Guard guard, Step.Write write, Operation operation) {
        return Lists.firstFound(
                        write.namedFields(),
                        field -> operation == Operation.CREATE ? onCreate(guard, field) : onUpdate(guard, field))
                .or(() -> Lists.firstFound(write.values(), value -> ofValue(guard, value, operation)));
    }

    static Optional<String> notByOne(Assignment assignment) {
        boolean byOne = assignment.transform() == Transform.INCREMENT
                && (assignment.value().isUnknown()
                        || Math.abs(Literals.whole(assignment.value()).orElse(0)) == 1);
        return when(!byOne, "The counter " + assignment.field() + " moves only by an increment of 1 or -1.");
    }

    private static Optional<String> onCreate(Guard guard, FieldPath field) {
        return when(Lists.any(guard.fields().serverOnly(), field::startsWith), "Only servers write " + field + ".")
                .or(() -> unlisted(guard, field));
    }

    private static Optional<String> onUpdate(Guard guard, FieldPath field) {
        return Lists.first(
                        guard.kept(), keptCounter -> keptCounter.link().field().equals(field))
                .map(StatedValues::movesOnlyWithSource)
                .or(() -> unlisted(guard, field));
    }

    static String movesOnlyWithSource(KeptCounter keptCounter) {
        return keptCounter.link().field() + " moves only with a create or delete in "
                + keptCounter.link().source().path()
                + " in the same commit, and that move is worked out for you. Remove it from this step.";
    }

    private static Optional<String> unlisted(Guard guard, FieldPath field) {
        return when(
                guard.collection().validate() && !mayHold(guard.collection(), field),
                guard.path() + " has no field " + field + ", and the rules refuse any key that it does not list.");
    }

    private static boolean mayHold(CollectionDef collection, FieldPath field) {
        return collection.field(field).filter(found -> !found.isSharded()).isPresent()
                || IntStream.range(1, field.segments().size())
                        .anyMatch(length -> collection
                                .field(new FieldPath(field.segments().subList(0, length)))
                                .filter(map -> map.type() == FieldType.MAP
                                        && (map.fields().isEmpty() || map.values() != null))
                                .isPresent());
    }

    private static Optional<String> ofValue(Guard guard, Assignment assignment, Operation operation) {
        FieldPath path = assignment.field();
        Value value = assignment.value();
        FieldGuards guards = guard.fields();
        if (operation == Operation.UPDATE
                && Lists.any(guards.free(), free -> free.path().equals(path))) {
            return notByOne(assignment);
        }
        if (value.isUnknown()) {
            return Optional.empty();
        }
        if (operation == Operation.CREATE && guards.counters().contains(path)) {
            return when(Literals.whole(value).orElse(1) != 0, "The counter " + path + " starts at 0.");
        }
        if (!(value instanceof Value.Null)
                && Lists.any(guards.serverTimes(), time -> time.path().equals(path))) {
            return Optional.of(path + " takes only the server's timestamp. Leave its value out.");
        }
        // Variants can give one name several types, and rules do not look under a key that is data.
        List<Field> checked = FieldGuards.definitions(guard.collection()).stream()
                .filter(placed -> guard.collection().validate() && placed.path().equals(path))
                .map(PlacedField::field)
                .toList();
        return when(
                !checked.isEmpty() && Lists.none(checked, field -> accepts(field, assignment)),
                "The rules refuse " + value.describe() + " for " + path
                        + ": it does not fit the field's type, enum or limit.");
    }

    private static boolean accepts(Field field, Assignment assignment) {
        Value value = assignment.value();
        return switch (assignment.transform()) {
            case SET -> fits(field, value);
            case INCREMENT -> field.type().isNumber() && Literals.isOfType(value, field.type());
            case ARRAY_UNION -> fits(field, value instanceof Value.ListOf ? value : new Value.ListOf(List.of(value)));
            case ARRAY_REMOVE -> field.type() == FieldType.ARRAY;
        };
    }

    private static boolean fits(Field field, Value value) {
        if (value.isUnknown() || value instanceof Value.Null) {
            return value.isUnknown() || Literals.allowsNull(field);
        }
        if (value instanceof Value.Caller) {
            return field.type() == FieldType.REFERENCE
                    || (field.type() == FieldType.STRING
                            && Literals.enumOf(field).isEmpty());
        }
        return switch (field.type()) {
            case STRING ->
                value instanceof Value.Text text
                        && Literals.inEnum(value, field)
                        && (!Literals.enumOf(field).isEmpty() || within(field.size(), StorageSize.utf8(text.value())));
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP ->
                Literals.isOfType(value, field.type()) && Literals.inEnum(value, field);
            case ARRAY ->
                value instanceof Value.ListOf list
                        && within(field.length(), list.values().size())
                        && (field.element().type() != FieldType.STRING
                                || Literals.enumOf(field.element()).isEmpty()
                                || Lists.all(list.values(), element -> fits(field.element(), element)));
            case MAP -> value instanceof Value.MapOf map && fitsMap(field, map.entries());
            case BYTES, REFERENCE -> value instanceof Value.Text;
            case GEOPOINT, VECTOR -> value instanceof Value.ListOf || value instanceof Value.MapOf;
        };
    }

    private static boolean fitsMap(Field map, Map<String, Value> entries) {
        boolean open = map.fields().isEmpty() || map.values() != null;
        return (!open || within(map.length(), entries.size()))
                && entries.entrySet().stream()
                        .allMatch(entry -> Field.find(map.fields(), entry.getKey())
                                .map(member -> fits(member, entry.getValue()))
                                .orElse(open))
                && Lists.all(map.fields(), member -> !isRequired(member) || entries.containsKey(member.name()));
    }

    /** Whether every document that a client sends must hold this field. */
    static boolean isRequired(Field field) {
        return !field.optional() && !field.serverOnly() && !field.isSharded();
    }

    private static boolean within(Spread spread, long size) {
        return size <= spread.limit().orElse(Long.MAX_VALUE);
    }

    private static Optional<String> when(boolean fault, String reason) {
        return fault ? Optional.of(reason) : Optional.empty();
    }
}
