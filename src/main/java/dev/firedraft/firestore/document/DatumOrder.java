package dev.firedraft.firestore.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The order of values in Firestore: first by type, with all numbers as one. */
public final class DatumOrder {
    private static final List<Class<?>> TYPES = List.of(
            Datum.Special.class,
            Datum.Bool.class,
            Datum.Real.class,
            Datum.Time.class,
            Datum.Text.class,
            Datum.Bytes.class,
            Datum.Pointer.class,
            Datum.Point.class,
            Datum.ListOf.class,
            Datum.Vector.class,
            Datum.MapOf.class);

    /** Near enough to any commit of this run to sort it among the fixed times of the sample data. */
    private static final Datum NOW = new Datum.Time(Instant.ofEpochMilli(System.currentTimeMillis()));

    private DatumOrder() {}

    public static int compare(Datum first, Datum second) {
        Datum a = known(first);
        Datum b = known(second);
        if (rank(a) != rank(b)) {
            return Integer.compare(rank(a), rank(b));
        }
        if (a instanceof Datum.Whole x && b instanceof Datum.Whole y) {
            return Long.compare(x.value(), y.value());
        } else if (a instanceof Datum.Bool x && b instanceof Datum.Bool y) {
            return Boolean.compare(x.value(), y.value());
        } else if (a instanceof Datum.Time x && b instanceof Datum.Time y) {
            return x.value().compareTo(y.value());
        } else if (a instanceof Datum.Text x && b instanceof Datum.Text y) {
            return text(x.value(), y.value());
        } else if (a instanceof Datum.Bytes x && b instanceof Datum.Bytes y) {
            return Arrays.compareUnsigned(x.value().toByteArray(), y.value().toByteArray());
        } else if (a instanceof Datum.Pointer x && b instanceof Datum.Pointer y) {
            return x.path().compareTo(y.path());
        } else if (a instanceof Datum.Point x && b instanceof Datum.Point y) {
            return lists(List.of(x.latitude(), x.longitude()), List.of(y.latitude(), y.longitude()), Double::compare);
        } else if (a instanceof Datum.ListOf x && b instanceof Datum.ListOf y) {
            return lists(x.values(), y.values(), DatumOrder::compare);
        } else if (a instanceof Datum.Vector x && b instanceof Datum.Vector y) {
            int byLength = Integer.compare(x.values().size(), y.values().size());
            return byLength != 0 ? byLength : lists(x.values(), y.values(), Double::compare);
        } else if (a instanceof Datum.MapOf x && b instanceof Datum.MapOf y) {
            return lists(keysAndValues(x), keysAndValues(y), DatumOrder::compare);
        }
        return Double.compare(a.number() + 0.0, b.number() + 0.0);
    }

    /** A range filter matches only values of its operand's type. */
    static boolean sameType(Datum a, Datum b) {
        return rank(known(a)) == rank(known(b));
    }

    static int text(String a, String b) {
        return a.equals(b) ? 0 : Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));
    }

    static <T> int lists(List<T> a, List<T> b, Comparator<T> order) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            int difference = order.compare(a.get(i), b.get(i));
            if (difference != 0) {
                return difference;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    /** A query cannot hold the server's time, only a time. */
    public static Datum known(Datum value) {
        return value == Datum.Special.SERVER_TIME ? NOW : value;
    }

    private static int rank(Datum value) {
        return TYPES.indexOf(value.isNumber() ? Datum.Real.class : value.getClass());
    }

    private static List<Datum> keysAndValues(Datum.MapOf map) {
        return map.entries().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(DatumOrder::text))
                .flatMap(entry -> Stream.of(new Datum.Text(entry.getKey()), entry.getValue()))
                .toList();
    }
}
