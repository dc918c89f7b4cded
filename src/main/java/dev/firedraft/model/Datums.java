package dev.firedraft.model;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A model's values as stored ones. */
public final class Datums {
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

    private static Datum number(BigDecimal number) {
        boolean whole = BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
        return whole ? new Datum.Whole(number.longValue()) : new Datum.Real(number.doubleValue());
    }
}
