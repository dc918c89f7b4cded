package dev.firedraft.edit;

import static java.util.Objects.requireNonNull;

import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bounds after a type in a field's line: {@code 1..5}, {@code 0..}, {@code ..80} or, for a length, {@code 80}. */
final class BoundsNotation {
    private static final String END = "-?\\d{1,18}(?:\\.\\d{1,18})?|now(?:[+-]\\d{1,6}[smhd])?";
    private static final Pattern BOUNDED =
            Pattern.compile("(.*?[^\\s.])\\s+(?:(" + END + ")?\\s*\\.\\.\\s*(" + END + ")?|(" + END + "))");

    private BoundsNotation() {}

    /** Empty where the text does not end in bounds. */
    static Optional<Field> read(String text, Function<String, Field> type) {
        Matcher parts = BOUNDED.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Field field = type.apply(parts.group(1));
        String least = parts.group(2);
        String alone = parts.group(4);
        String most = alone == null ? parts.group(3) : alone;
        EditRefused.require(least != null || most != null, "A range needs an end, as in 1..5, 0.. or ..80.");
        return Optional.of(
                switch (field.type()) {
                    case INTEGER, DOUBLE, TIMESTAMP -> {
                        EditRefused.require(
                                alone == null, "Say which end that is: " + alone + ".. or .." + alone + ".");
                        yield field.with(range(field.type(), least, most));
                    }
                    case STRING, BYTES -> field.withSize(length(least, most));
                    case ARRAY, MAP -> field.withLength(length(least, most));
                    case VECTOR -> {
                        EditRefused.require(alone != null, "A vector has one length, as in vector 768.");
                        yield field.withLength(Spread.of(whole(requireNonNull(alone))));
                    }
                    case BOOLEAN, GEOPOINT, REFERENCE, ONE_OF ->
                        throw new EditRefused("A " + Words.of(field.type()) + " has neither a range nor a length.");
                });
    }

    /** A field with the bounds that another states, and its own typical size. */
    static Field copied(Field stated, Field field) {
        Field sized =
                field.withSize(copied(stated.size(), field.size())).withLength(copied(stated.length(), field.length()));
        return stated.constraint(Constraint.Range.class).map(sized::with).orElse(sized);
    }

    private static Spread copied(Spread stated, Spread old) {
        if (stated.equals(Spread.NONE) || stated.typical() != null) {
            return stated.equals(Spread.NONE) ? old : stated;
        }
        return old.withMin(stated.min()).withWorst(stated.worst() == null ? old.worst() : stated.worst());
    }

    private static Constraint.Range range(FieldType type, @Nullable String least, @Nullable String most) {
        Constraint.Range range =
                new Constraint.Range(least == null ? null : end(type, least), most == null ? null : end(type, most));
        if (range.minimum() instanceof Value.Decimal low && range.maximum() instanceof Value.Decimal high) {
            requireOrder(low.value(), high.value());
        }
        return range;
    }

    private static Value end(FieldType type, String text) {
        if (type == FieldType.TIMESTAMP) {
            EditRefused.require(text.startsWith("now"), "A timestamp's range is of times, as in now..now+30d.");
            return new Value.Text(text);
        }
        EditRefused.require(!text.startsWith("now"), "A number's range is of numbers, as in 1..5.");
        EditRefused.require(type == FieldType.DOUBLE || !text.contains("."), text + " is not an integer.");
        return new Value.Decimal(new BigDecimal(text));
    }

    private static Spread length(@Nullable String least, @Nullable String most) {
        if (least != null && most != null) {
            requireOrder(BigDecimal.valueOf(whole(least)), BigDecimal.valueOf(whole(most)));
        }
        return new Spread(
                null, most == null ? null : new Spread.Limit(whole(most)), null, least == null ? null : whole(least));
    }

    private static long whole(String text) {
        EditRefused.require(text.matches("\\d+"), "A length is a whole number, and " + text + " is not.");
        return Long.parseLong(text);
    }

    private static void requireOrder(BigDecimal least, BigDecimal most) {
        EditRefused.require(
                least.compareTo(most) <= 0, "Nothing lies in " + least + ".." + most + ". Put the lower end first.");
    }
}
