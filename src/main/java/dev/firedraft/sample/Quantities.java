package dev.firedraft.sample;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.regex.Pattern;

/** Makes up numbers of the size that a field's name promises. */
record Quantities(RandomValues random) {
    /** From {@code least} to {@code most}, in steps. */
    private record Kind(Pattern names, int least, int most, int step) {
        Kind(String names, int least, int most, int step) {
            this(FieldName.ending(names), least, most, step);
        }
    }

    private static final Kind OTHER = new Kind("", 1, 100, 1);
    /** The first that matches applies. */
    private static final List<Kind> KINDS = List.of(
            new Kind("(tip|discount|shipping|tax)_cents", 0, 800, 50),
            new Kind("(dish|dishes|meals?|menus?|drinks?|cafes?/orders)\\.[a-z_]*cents", 450, 2_450, 50),
            new Kind("(salary|budget|balance|rent|premium)_cents", 50_000, 500_000, 2_500),
            new Kind("cents", 499, 14_999, 100),
            new Kind("tip|fee|discount|tax", 0, 8, 1),
            new Kind("(dish|dishes|meals?|menus?|drinks?)\\.price", 4, 24, 1),
            new Kind("price|cost|amount|total|subtotal", 5, 150, 1),
            new Kind("salary|budget|balance|rent", 500, 5_000, 25),
            new Kind("(rating|star)s?(_average|_avg)?", 2, 5, 1),
            new Kind("quantity|qty", 1, 3, 1),
            new Kind("priority|level|guests|adults|bedrooms|beds|nights|servings|attempts|version", 1, 5, 1),
            new Kind("year", 2005, 2025, 1),
            new Kind("month", 1, 12, 1),
            new Kind("(pet|dog|cat|animal)s?[._]age", 1, 15, 1),
            new Kind("age", 18, 70, 1),
            new Kind("minutes|mins", 10, 90, 5),
            new Kind("seconds|duration", 30, 600, 1),
            new Kind("hours|days", 1, 14, 1),
            new Kind("temperature|temp|celsius", 15, 28, 1),
            new Kind("humidity", 30, 70, 1),
            new Kind("co2", 400, 1_400, 1),
            new Kind("kg|weight|km|distance", 1, 40, 1),
            new Kind("mileage|odometer", 5_000, 150_000, 100),
            new Kind("bytes", 20_000, 5_000_000, 1),
            new Kind("lat|latitude", 36, 42, 1),
            new Kind("lng|lon|longitude", -9, -6, 1));

    long whole(FieldName name) {
        Kind kind = kindOf(name);
        return kind.least() + (long) kind.step() * random.below((kind.most() - kind.least()) / kind.step() + 1);
    }

    /** In quarters, which add up exactly in any order. */
    double real(FieldName name) {
        Kind kind = kindOf(name);
        return kind.step() > 1
                ? (double) whole(name)
                : kind.least() + random.below(4 * (kind.most() - kind.least()) + 1) / 4.0;
    }

    private static Kind kindOf(FieldName name) {
        return Lists.first(KINDS, kind -> name.has(kind.names())).orElse(OTHER);
    }
}
