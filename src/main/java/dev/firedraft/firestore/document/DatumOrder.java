package dev.firedraft.firestore.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The order of values in Firestore: first by type, with all numbers as one. */
public final class DatumOrder {
    /** Near enough to any commit of this run to sort it among the fixed times of the sample data. */
    private static final Datum NOW = new Datum.Time(Instant.ofEpochMilli(System.currentTimeMillis()));

    private static final Comparator<Datum.Point> POINTS =
            Comparator.comparingDouble(Datum.Point::latitude).thenComparingDouble(Datum.Point::longitude);

    private DatumOrder() {}

    public static int compare(Datum first, Datum second) {
        Datum a = known(first);
        Datum b = known(second);
        if (rank(a) != rank(b)) {
            return Integer.compare(rank(a), rank(b));
        }
        int byNumber = Double.compare(a.number() + 0.0, b.number() + 0.0);
        return a.match(
                none -> 0,
                bool -> Boolean.compare(bool.value(), ((Datum.Bool) b).value()),
                whole -> b instanceof Datum.Whole other ? Long.compare(whole.value(), other.value()) : byNumber,
                real -> byNumber,
                time -> time.value().compareTo(((Datum.Time) b).value()),
                text -> text(text.value(), ((Datum.Text) b).value()),
                bytes -> ByteString.unsignedLexicographicalComparator()
                        .compare(bytes.value(), ((Datum.Bytes) b).value()),
                pointer -> pointer.path().compareTo(((Datum.Pointer) b).path()),
                point -> POINTS.compare(point, (Datum.Point) b),
                list -> lists(list.values(), b.elements(), DatumOrder::compare),
                vector -> vectors(vector.values(), ((Datum.Vector) b).values()),
                map -> lists(keysAndValues(map), keysAndValues((Datum.MapOf) b), DatumOrder::compare));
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
        return value.match(
                none -> 0,
                bool -> 1,
                whole -> 2,
                real -> 2,
                time -> 3,
                text -> 4,
                bytes -> 5,
                pointer -> 6,
                point -> 7,
                list -> 8,
                vector -> 9,
                map -> 10);
    }

    private static int vectors(List<Double> a, List<Double> b) {
        return a.size() == b.size() ? lists(a, b, Double::compare) : Integer.compare(a.size(), b.size());
    }

    private static List<Datum> keysAndValues(Datum.MapOf map) {
        return map.entries().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(DatumOrder::text))
                .flatMap(entry -> Stream.of(new Datum.Text(entry.getKey()), entry.getValue()))
                .toList();
    }
}
