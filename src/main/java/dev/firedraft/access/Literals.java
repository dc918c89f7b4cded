package dev.firedraft.access;

import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Which of a model's literals the rules can compare with a field, and when two are equal. */
public final class Literals {
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Instant FIRST = LocalDateTime.of(1, 1, 1, 0, 0).toInstant(ZoneOffset.UTC);
    private static final Instant LAST =
            LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000).toInstant(ZoneOffset.UTC);

    private Literals() {}

    /** Whether the rules can write this value as one of this type. */
    public static boolean isOfType(Value value, FieldType type) {
        return switch (type) {
            case STRING -> value instanceof Value.Text;
            case BOOLEAN -> value instanceof Value.Bool;
            case INTEGER -> whole(value).isPresent();
            case DOUBLE ->
                value instanceof Value.Decimal number
                        && Double.isFinite(number.value().doubleValue());
            case TIMESTAMP -> instant(value).isPresent();
            case GEOPOINT, BYTES, REFERENCE, ARRAY, MAP, VECTOR, ONE_OF -> false;
        };
    }

    /** The values of a field's enum that the rules can test for; empty where they cannot enforce it. */
    public static List<Value> enumOf(Field field) {
        return field.allowed().isEmpty()
                ? List.of()
                : Lists.distinct(Lists.filter(field.allowed(), value -> isOfType(value, field.type())));
    }

    public static boolean allowsNull(Field field) {
        return field.nullable() || field.allowed().contains(new Value.Null());
    }

    public static boolean same(Value one, Value other, FieldType type) {
        if (one instanceof Value.Decimal a && other instanceof Value.Decimal b) {
            return a.value().compareTo(b.value()) == 0;
        }
        return one.equals(other)
                || (type == FieldType.TIMESTAMP
                        && instant(one).isPresent()
                        && instant(one).equals(instant(other)));
    }

    /** Whether a field with this definition can hold this value, as far as its enum goes. */
    public static boolean inEnum(Value value, Field field) {
        List<Value> allowed = enumOf(field);
        return allowed.isEmpty() || Lists.any(allowed, one -> same(one, value, field.type()));
    }

    /** Whether the rules can test the field for this value, and it can have it. */
    public static boolean canHold(Field field, Value value) {
        return (value instanceof Value.Null ? allowsNull(field) : isOfType(value, field.type()) && inEnum(value, field))
                || Lists.any(field.oneOf(), one -> canHold(one, value));
    }

    public static OptionalLong whole(Value value) {
        try {
            return value instanceof Value.Decimal number
                    ? OptionalLong.of(number.value().longValueExact())
                    : OptionalLong.empty();
        } catch (ArithmeticException notALong) {
            return OptionalLong.empty();
        }
    }

    /** To the microsecond, as Firestore stores it; a date alone is its midnight in UTC. */
    public static Optional<Instant> instant(Value value) {
        if (!(value instanceof Value.Text text)) {
            return Optional.empty();
        }
        try {
            return Optional.of(OffsetDateTime.parse(
                                    text.value() + (DATE.matcher(text.value()).matches() ? "T00:00Z" : ""))
                            .toInstant()
                            .truncatedTo(java.time.temporal.ChronoUnit.MICROS))
                    .filter(instant -> !instant.isBefore(FIRST) && !instant.isAfter(LAST));
        } catch (java.time.format.DateTimeParseException notATime) {
            return Optional.empty();
        }
    }
}
