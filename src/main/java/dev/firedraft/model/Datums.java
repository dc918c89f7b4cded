package dev.firedraft.model;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A model's values as stored ones. */
public final class Datums {
    private static final Pattern ISO_8601 = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T.+)?");

    private Datums() {}

    /** Takes {@code $uid}, parameters and earlier results from {@code references}. */
    public static Optional<Datum> of(Value value, Function<Value, Optional<Datum>> references) {
        return value.match(
                none -> Optional.of(Datum.Special.NULL),
                bool -> Optional.of(new Datum.Bool(bool.value())),
                decimal -> Optional.of(number(decimal.value())),
                text -> Optional.of(new Datum.Text(text.value())),
                list -> {
                    List<Datum> known = Lists.found(list.values(), one -> of(one, references));
                    return known.size() == list.values().size()
                            ? Optional.of(new Datum.ListOf(known))
                            : Optional.empty();
                },
                map -> {
                    Map<String, Datum> known = new HashMap<>();
                    map.entries().forEach((key, one) -> of(one, references).ifPresent(datum -> known.put(key, datum)));
                    return known.size() == map.entries().size()
                            ? Optional.of(new Datum.MapOf(known))
                            : Optional.empty();
                },
                references::apply,
                references::apply,
                references::apply);
    }

    /** A geopoint, written as {@code [38.7, -9.1]} or as a map of {@code latitude} and {@code longitude}. */
    public static Optional<Datum> point(Value value) {
        List<Value> parts = value instanceof Value.MapOf map
                ? Lists.found(
                        List.of("latitude", "longitude"),
                        key -> Optional.ofNullable(map.entries().get(key)))
                : value instanceof Value.ListOf list ? list.values() : List.of();
        return parts.size() == 2
                        && parts.get(0) instanceof Value.Decimal latitude
                        && parts.get(1) instanceof Value.Decimal longitude
                        && Math.abs(latitude.value().doubleValue()) <= 90
                        && Math.abs(longitude.value().doubleValue()) <= 180
                ? Optional.of(new Datum.Point(
                        latitude.value().doubleValue(), longitude.value().doubleValue()))
                : Optional.empty();
    }

    /** A time in ISO 8601, where a date alone is its midnight in UTC. */
    public static Optional<Datum> time(String text) {
        Matcher parts = ISO_8601.matcher(text);
        if (!parts.find()) {
            return Optional.empty();
        }
        try {
            OffsetDateTime time = OffsetDateTime.parse(text + (parts.group(1) == null ? "T00:00Z" : ""));
            return Optional.of(new Datum.Time(time.toInstant().truncatedTo(ChronoUnit.MICROS)));
        } catch (DateTimeParseException notATime) {
            return Optional.empty();
        }
    }

    private static Datum number(BigDecimal number) {
        boolean whole = BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
        return whole ? new Datum.Whole(number.longValue()) : new Datum.Real(number.doubleValue());
    }
}
