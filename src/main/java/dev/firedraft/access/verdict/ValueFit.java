package dev.firedraft.access.verdict;

import dev.firedraft.access.ImpliedChecks;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whether a value that the model states fits a field. What only the call tells is taken to. */
public record ValueFit(CollectionDef collection, ImpliedChecks implied) {
    public boolean fits(FieldPath path, Field declared, Value value) {
        Field field = implied.of(collection, path, declared);
        if (value.isUnknown() || (value instanceof Value.Null && Literals.allowsNull(field))) {
            return true;
        }
        if (field.type() == FieldType.ONE_OF) {
            return Lists.any(field.oneOf(), one -> fits(path, one, value));
        }
        if (value instanceof Value.Caller) {
            return field.type() == FieldType.REFERENCE
                    || (field.type() == FieldType.STRING
                            && Literals.enumOf(field).isEmpty());
        }
        return hasShape(path, field, value)
                && Lists.all(field.constraints(), constraint -> meets(constraint, field, value));
    }

    private boolean hasShape(FieldPath path, Field field, Value value) {
        return switch (field.type()) {
            case STRING ->
                value instanceof Value.Text text
                        && (!Literals.enumOf(field).isEmpty() || within(field.size(), StorageSize.utf8(text.value())));
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP -> Literals.isOfType(value, field.type());
            case ARRAY ->
                value instanceof Value.ListOf list
                        && within(field.length(), list.values().size())
                        && Lists.all(list.values(), element -> fits(path, field.element(), element));
            case MAP -> value instanceof Value.MapOf map && fitsMap(path, field, map.entries());
            case BYTES, REFERENCE -> value instanceof Value.Text;
            case GEOPOINT, VECTOR -> value instanceof Value.ListOf || value instanceof Value.MapOf;
            case ONE_OF -> false;
        };
    }

    /** A stated time is not held to a range, which moves with the clock. */
    private static boolean meets(Constraint constraint, Field field, Value value) {
        Predicate<Constraint.Matches> accepted =
                matches -> !(value instanceof Value.Text text && field.type() == FieldType.STRING)
                        || matches.accepts(text.value());
        return constraint.match(
                references -> true,
                allowed -> Literals.inEnum(value, field),
                copy -> true,
                derived -> true,
                flag -> true,
                range -> !isBelow(value, range.minimum()) && !isBelow(range.maximum(), value),
                accepted::test,
                format -> accepted.test(new Constraint.Matches(format.pattern())),
                lifecycle -> true);
    }

    private static boolean isBelow(@Nullable Value low, @Nullable Value high) {
        return low instanceof Value.Decimal a
                && high instanceof Value.Decimal b
                && a.value().compareTo(b.value()) < 0;
    }

    private boolean fitsMap(FieldPath path, Field map, Map<String, Value> entries) {
        Field values = map.values();
        boolean open = map.fields().isEmpty() || values != null;
        return (!open || within(map.length(), entries.size()))
                && entries.entrySet().stream()
                        .allMatch(entry -> Field.find(map.fields(), entry.getKey())
                                .map(member -> fits(path.child(entry.getKey()), member, entry.getValue()))
                                .orElse(
                                        values == null
                                                ? open
                                                : fits(path.child(entry.getKey()), values, entry.getValue())))
                && Lists.all(
                        map.fields(), member -> !StatedValues.isRequired(member) || entries.containsKey(member.name()));
    }

    private static boolean within(Spread spread, long size) {
        return size <= spread.limit().orElse(Long.MAX_VALUE) && (spread.min() == null || size >= spread.min());
    }
}
