package dev.firedraft.sample;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Numbers and times within a field's {@code minimum} and {@code maximum}. */
public final class Ranges {
    private static final int STEPS = 64;
    private static final int OPEN_WIDTH = 100;
    private static final Duration YEAR = Duration.ofDays(365);

    private Ranges() {}

    /** One end of a range; empty where it is of the wrong kind for the field. */
    public static Optional<Datum> end(Value end, Field field, Instant now) {
        return field.type() == FieldType.TIMESTAMP
                ? Constraint.Range.fromNow(end).map(offset -> new Datum.Time(now.plus(offset)))
                : Operands.literal(end, field).filter(Datum::isNumber);
    }

    /** The usual value if the field takes it, and otherwise one in its range. */
    static Datum within(Field field, Datum usual, RandomValues random) {
        Constraint.Range range = field.constraint(Constraint.Range.class).orElse(null);
        if (range == null || Conformance.fits(field, usual)) {
            return usual;
        }
        double part = random.below(STEPS + 1) / (double) STEPS;
        return field.type() == FieldType.TIMESTAMP ? time(range, part) : number(field, range, part);
    }

    private static Datum number(Field field, Constraint.Range range, double part) {
        Optional<Double> least = Optional.ofNullable(range.minimum())
                .flatMap(end -> Operands.literal(end, field))
                .map(Datum::number);
        Optional<Double> most = Optional.ofNullable(range.maximum())
                .flatMap(end -> Operands.literal(end, field))
                .map(Datum::number);
        double low = least.orElse(most.orElse(0.0) - OPEN_WIDTH);
        double high = most.orElse(low + OPEN_WIDTH);
        double value = Math.min(high, low + (high - low) * part);
        return field.type() == FieldType.DOUBLE
                ? new Datum.Real(value)
                : new Datum.Whole((long) Math.max(Math.ceil(low), Math.min(Math.floor(high), Math.rint(value))));
    }

    /** In the middle half, so that it is still in range when it is sent. The clock is read coarsely, so that runs agree. */
    private static Datum time(Constraint.Range range, double part) {
        Optional<Duration> least = Optional.ofNullable(range.minimum()).flatMap(Constraint.Range::fromNow);
        Optional<Duration> most = Optional.ofNullable(range.maximum()).flatMap(Constraint.Range::fromNow);
        Duration low = least.orElse(most.orElse(Duration.ZERO).minus(YEAR));
        Duration high = most.orElse(low.plus(YEAR));
        long quarter = high.minus(low).toSeconds() / 4;
        if (quarter < Duration.ofMinutes(5).toSeconds() && low.toSeconds() <= 0 && !high.isNegative()) {
            return Datum.Special.SERVER_TIME;
        }
        ChronoUnit unit = Lists.first(
                        List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES),
                        one -> one.getDuration().toSeconds() <= quarter)
                .orElse(ChronoUnit.SECONDS);
        return new Datum.Time(Instant.now().truncatedTo(unit).plus(low).plusSeconds((long) (quarter * (2 + part))));
    }
}
