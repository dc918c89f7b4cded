package dev.firedraft.firestore.document;

import com.google.protobuf.ByteString;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that Firestore stores. */
public sealed interface Datum {

    enum Special implements Datum {
        NULL,
        /** The time of the commit, which only the server knows. */
        SERVER_TIME
    }

    record Bool(boolean value) implements Datum {}

    record Whole(long value) implements Datum {
        public static final Datum ZERO = new Whole(0);
        public static final Datum ONE = new Whole(1);
    }

    record Real(double value) implements Datum {}

    record Time(Instant value) implements Datum {}

    record Text(String value) implements Datum {}

    record Bytes(ByteString value) implements Datum {}

    record Pointer(DocumentPath path) implements Datum {}

    record Point(double latitude, double longitude) implements Datum {}

    record ListOf(List<Datum> values) implements Datum {}

    record Vector(List<Double> values) implements Datum {}

    record MapOf(Map<String, Datum> entries) implements Datum {
        public static final MapOf EMPTY = new MapOf(Map.of());

        public MapOf {
            entries = Collections.unmodifiableMap(new TreeMap<>(entries));
        }

        /** With the value at a path of keys set, or with null removed. */
        MapOf changed(List<String> keys, @Nullable Datum value) {
            Map<String, Datum> copy = new HashMap<>(entries);
            String key = keys.get(0);
            List<String> rest = keys.subList(1, keys.size());
            if (rest.isEmpty()) {
                copy.compute(key, (same, old) -> value);
            } else if (copy.get(key) instanceof MapOf inner) {
                copy.put(key, inner.changed(rest, value));
            } else if (value != null) {
                copy.put(key, EMPTY.changed(rest, value));
            }
            return new MapOf(copy);
        }
    }

    default boolean isNumber() {
        return this instanceof Whole || this instanceof Real;
    }

    /** Zero for what is not a number, as in a sum or an increment. */
    default double number() {
        if (this instanceof Whole whole) {
            return (double) whole.value();
        }
        return this instanceof Real real ? real.value() : 0;
    }

    /** Whole unless one of the two is real. */
    default Datum plus(Datum other) {
        if (this instanceof Real || other instanceof Real) {
            return new Real(number() + other.number());
        }
        return new Whole((this instanceof Whole a ? a.value() : 0) + (other instanceof Whole b ? b.value() : 0));
    }

    default Datum negated() {
        return this instanceof Real real ? new Real(0 - real.value()) : new Whole(-(long) number());
    }

    /** An array's elements, or else the value itself. */
    default List<Datum> elements() {
        return this instanceof ListOf list ? list.values() : List.of(this);
    }

    /** None for what is not an array. */
    default List<Datum> arrayElements() {
        return this instanceof ListOf list ? list.values() : List.of();
    }

    /** None for what is not a map. */
    default Map<String, Datum> mapEntries() {
        return this instanceof MapOf map ? map.entries() : Map.of();
    }

    /** The text that stands for it in a document's id. */
    default Optional<String> asId() {
        return Optional.ofNullable(match(
                special -> null,
                bool -> String.valueOf(bool.value()),
                whole -> Long.toString(whole.value()),
                real -> null,
                time -> null,
                Text::value,
                bytes -> null,
                pointer -> pointer.path().id(),
                point -> null,
                list -> null,
                vector -> null,
                map -> null));
    }

    /** Equal as Firestore sees it, to which 1 is 1.0. */
    default boolean sameAs(Datum other) {
        return DatumOrder.compare(this, other) == 0;
    }

    /** A value a little above, or with a negative step below; itself where the type has no neighbours. */
    default Datum nudged(int step) {
        if (this instanceof Time time) {
            return new Time(time.value().plusSeconds(step));
        }
        if (this instanceof Text text) {
            return new Text(step > 0 ? text.value() + "z" : text.value().replaceFirst("(?s).\\z", ""));
        }
        return isNumber() ? plus(new Whole(step)) : this;
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Special, R> ifSpecial,
            Function<Bool, R> ifBool,
            Function<Whole, R> ifWhole,
            Function<Real, R> ifReal,
            Function<Time, R> ifTime,
            Function<Text, R> ifText,
            Function<Bytes, R> ifBytes,
            Function<Pointer, R> ifPointer,
            Function<Point, R> ifPoint,
            Function<ListOf, R> ifListOf,
            Function<Vector, R> ifVector,
            Function<MapOf, R> ifMapOf) {
        if (this instanceof Special it) {
            return ifSpecial.apply(it);
        }
        if (this instanceof Bool it) {
            return ifBool.apply(it);
        }
        if (this instanceof Whole it) {
            return ifWhole.apply(it);
        }
        if (this instanceof Real it) {
            return ifReal.apply(it);
        }
        if (this instanceof Time it) {
            return ifTime.apply(it);
        }
        if (this instanceof Text it) {
            return ifText.apply(it);
        }
        if (this instanceof Bytes it) {
            return ifBytes.apply(it);
        }
        if (this instanceof Pointer it) {
            return ifPointer.apply(it);
        }
        if (this instanceof Point it) {
            return ifPoint.apply(it);
        }
        if (this instanceof ListOf it) {
            return ifListOf.apply(it);
        }
        if (this instanceof Vector it) {
            return ifVector.apply(it);
        }
        return ifMapOf.apply((MapOf) this);
    }
}
