package dev.firedraft.access.verdict;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.Guard;
import dev.firedraft.access.ImpliedChecks;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Whether the rules accept the fields and values that a write step states. */
record StatedValues(Guard guard, ImpliedChecks implied) {

    /** Why the rules refuse them, as a sentence. */
    Optional<String> fault(Step.Write write, Operation operation) {
        return Lists.firstFound(
                        write.namedFields(), field -> operation == Operation.CREATE ? onCreate(field) : onUpdate(field))
                .or(() -> Lists.firstFound(write.values(), value -> ofValue(value, operation)));
    }

    static Optional<String> notAStep(Assignment assignment, List<Value> steps) {
        boolean isStep = assignment.transform() == Transform.INCREMENT
                && (assignment.value().isUnknown()
                        || Lists.any(steps, step -> Literals.same(step, assignment.value(), FieldType.DOUBLE)));
        return when(
                !isStep,
                "The counter " + assignment.field() + " moves only by an increment of "
                        + Lists.join(steps, Value::describe, " or ") + ".");
    }

    private Optional<String> onCreate(FieldPath field) {
        return when(Lists.any(guard.fields().serverOnly(), field::startsWith), "Only servers write " + field + ".")
                .or(() -> unlisted(field));
    }

    private Optional<String> onUpdate(FieldPath field) {
        return Lists.first(
                        guard.kept(), keptCounter -> keptCounter.link().field().equals(field))
                .map(StatedValues::movesOnlyWithSource)
                .or(() -> unlisted(field));
    }

    static String movesOnlyWithSource(KeptCounter keptCounter) {
        return keptCounter.link().field() + " moves only with a create or delete in "
                + keptCounter.link().source().path()
                + " in the same commit, and that move is worked out for you. Remove it from this step.";
    }

    private Optional<String> unlisted(FieldPath field) {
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

    private Optional<String> ofValue(Assignment assignment, Operation operation) {
        FieldPath path = assignment.field();
        Value value = assignment.value();
        FieldGuards guards = guard.fields();
        for (Map.Entry<PlacedField, List<Value>> free : guards.free().entrySet()) {
            if (operation == Operation.UPDATE && free.getKey().path().equals(path)) {
                return notAStep(assignment, free.getValue());
            }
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
                !checked.isEmpty() && Lists.none(checked, field -> accepts(field, assignment, operation)),
                "The rules refuse " + value.describe() + " for " + path
                        + ": it does not fit the field's type or constraints.");
    }

    private boolean accepts(Field field, Assignment assignment, Operation operation) {
        Value value = assignment.value();
        ValueFit fit = new ValueFit(guard.collection(), implied);
        return switch (assignment.transform()) {
            case SET -> fit.fits(assignment.field(), field, value);
            case INCREMENT ->
                field.type().isNumber()
                        && Literals.isOfType(value, field.type())
                        && (operation == Operation.UPDATE || fit.fits(assignment.field(), field, value));
            case ARRAY_UNION ->
                fit.fits(
                        assignment.field(),
                        field.withLength(field.length().withMin(null)),
                        value instanceof Value.ListOf ? value : new Value.ListOf(List.of(value)));
            case ARRAY_REMOVE -> field.type() == FieldType.ARRAY;
        };
    }

    /** Whether every document that a client sends must hold this field. */
    static boolean isRequired(Field field) {
        return !field.optional() && !field.serverOnly() && !field.isSharded();
    }

    private static Optional<String> when(boolean fault, String reason) {
        return fault ? Optional.of(reason) : Optional.empty();
    }
}
