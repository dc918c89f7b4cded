package dev.firedraft.generate.rules;

import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** A model's fields and values as terms. */
final class FieldTerms {
    private FieldTerms() {}

    /** A key inside a map. */
    static Term key(String key) {
        return key.equals(CallerKey.TEXT) ? Terms.CALLER : Terms.string(key);
    }

    /** A field of a document; an error, which refuses the request, where it is missing. */
    static Term field(Term data, FieldPath path) {
        Term field = data;
        for (String name : path.segments()) {
            field = name.equals(CallerKey.TEXT) && !field.equals(data)
                    ? field.op("[]", Terms.CALLER)
                    : field.member(name);
        }
        return field;
    }

    static Term fieldOr(Term data, FieldPath path, Term fallback) {
        return data.method("get", keys(path), fallback);
    }

    /** A path as {@code get} on a map takes it. */
    static Term keys(FieldPath path) {
        return path.segments().size() == 1
                ? Terms.string(path.first())
                : Term.list(Lists.replace(Lists.map(path.segments(), FieldTerms::key), 0, Terms.string(path.first())));
    }

    /** A value for which {@link Literals#isOfType} holds, or null. */
    static Term literal(Value value, FieldType type) {
        Optional<Instant> time = type == FieldType.TIMESTAMP ? Literals.instant(value) : Optional.empty();
        if (time.isPresent()) {
            Term millis = Terms.name("timestamp")
                    .method("value", Terms.number(time.get().toEpochMilli()));
            long nanos = Duration.between(Instant.ofEpochMilli(time.get().toEpochMilli()), time.get())
                    .toNanos();
            return nanos == 0 ? millis : millis.op("+", duration(nanos, "ns"));
        }
        if (value instanceof Value.Decimal number) {
            OptionalLong whole = Literals.whole(value);
            return whole.isPresent()
                    ? Terms.number(whole.getAsLong())
                    : Terms.fraction(number.value().doubleValue());
        }
        return value instanceof Value.Text text ? Terms.string(text.value()) : Terms.name(value.describe());
    }

    static Term duration(long amount, String unit) {
        return Terms.name("duration").method("value", Terms.number(amount), Terms.string(unit));
    }
}
