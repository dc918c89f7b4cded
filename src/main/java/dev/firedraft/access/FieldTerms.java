package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A model's fields and values as terms. */
public final class FieldTerms {
    private FieldTerms() {}

    /** A key inside a map. */
    public static Term key(String key) {
        return key.equals(CallerKey.TEXT) ? Terms.CALLER : Terms.string(key);
    }

    /** A field of a document; an error, which refuses the request, where it is missing. */
    public static Term field(Term data, FieldPath path) {
        Term field = data;
        for (String name : path.segments()) {
            field = name.equals(CallerKey.TEXT) && !field.equals(data)
                    ? field.op("[]", Terms.CALLER)
                    : field.member(name);
        }
        return field;
    }

    public static Term fieldOr(Term data, FieldPath path, Term fallback) {
        return data.method("get", keys(path), fallback);
    }

    /** A path as {@code get} on a map takes it. */
    public static Term keys(FieldPath path) {
        return path.segments().size() == 1
                ? Terms.string(path.first())
                : Term.list(Lists.replace(Lists.map(path.segments(), FieldTerms::key), 0, Terms.string(path.first())));
    }

    /** A value for which {@link Literals#isOfType} holds, or null. */
    public static Term literal(Value value, FieldType type) {
        Optional<Instant> time = type == FieldType.TIMESTAMP ? Literals.instant(value) : Optional.empty();
        if (time.isPresent()) {
            Term millis = Terms.name("timestamp")
                    .method("value", Terms.number(time.get().toEpochMilli()));
            long nanos = Duration.between(Instant.ofEpochMilli(time.get().toEpochMilli()), time.get())
                    .toNanos();
            return nanos == 0 ? millis : millis.op("+", duration(nanos, "ns"));
        }
        Function<Value, Term> unknown = other -> {
            throw new IllegalArgumentException("Rules cannot know " + other.describe());
        };
        return value.match(
                none -> Terms.NULL,
                bool -> bool.value() ? Term.TRUE : Term.FALSE,
                number -> Literals.whole(value).stream()
                        .mapToObj(Terms::number)
                        .findAny()
                        .orElseGet(() -> Terms.fraction(number.value().doubleValue())),
                text -> Terms.string(text.value()),
                list -> Term.list(Lists.map(list.values(), element -> literal(element, type))),
                map -> Terms.EMPTY_MAP.withParts(new TreeMap<>(map.entries())
                        .entrySet().stream()
                                .flatMap(entry -> Stream.of(key(entry.getKey()), literal(entry.getValue(), type)))
                                .toList()),
                caller -> Terms.CALLER,
                unknown::apply,
                unknown::apply);
    }

    public static Term duration(long amount, String unit) {
        return Terms.name("duration").method("value", Terms.number(amount), Terms.string(unit));
    }

    /** For a list after {@code in}. A client writes a whole double as an integer or as a float, and {@code in} tells the two apart. */
    public static List<Term> literals(List<Value> values, FieldType type) {
        return Lists.distinct(Lists.flatMap(
                values,
                value -> type == FieldType.DOUBLE && value instanceof Value.Decimal number
                        ? List.of(
                                literal(value, type),
                                Terms.fraction(number.value().doubleValue()))
                        : List.of(literal(value, type))));
    }

    /** The time so long after the request. */
    public static Term fromNow(Duration offset) {
        long seconds = offset.abs().toSeconds();
        Term length = seconds % 86_400 == 0
                ? duration(seconds / 86_400, "d")
                : seconds % 3_600 == 0
                        ? duration(seconds / 3_600, "h")
                        : seconds % 60 == 0 ? duration(seconds / 60, "m") : duration(seconds, "s");
        return offset.isZero() ? Terms.NOW : Terms.NOW.op(offset.isNegative() ? "-" : "+", length);
    }
}
