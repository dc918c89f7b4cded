package dev.firedraft.sample;

import com.google.re2j.Pattern;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumOrder;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a document against the fields that the model gives it. */
public final class Conformance {
    public enum Kind {
        REQUIRED,
        KEYS,
        TYPE,
        ENUM,
        LIMIT,
        /** A range, a pattern or a format. */
        VALUE,
        /** Anything inside an array, or under a key that is data. */
        ELEMENTS
    }

    /** For {@code KEYS} the field is the map, which is null at the top of the document. */
    public record Flaw(Kind kind, @Nullable FieldPath field) {}

    private static final Map<Format, Pattern> FORMATS = Stream.of(Format.values())
            .collect(Collectors.toMap(format -> format, format -> Pattern.compile(format.pattern())));

    private final List<Flaw> flaws = new ArrayList<>();

    private Conformance() {}

    /** A field that only servers write may be missing, since a client's create cannot hold it. */
    public static List<Flaw> flawsOf(CollectionDef collection, Document document) {
        Optional<Variants.Case> variant = DocumentSchema.variantOf(collection, document);
        List<Field> fields = DocumentSchema.fieldsOf(collection, variant);
        Variants variants = collection.variants();
        Conformance check = new Conformance();
        check.members(null, fields, document.data());
        if (variants == null || variants.cases().isEmpty() || variant.isPresent()) {
            check.keys(null, fields, document.data());
        } else if (check.flaws.isEmpty()) {
            check.flaws.add(new Flaw(Kind.ENUM, FieldPath.of(variants.by())));
        }
        return check.flaws;
    }

    public static boolean fits(Field field, Datum value) {
        Conformance check = new Conformance();
        check.value(FieldPath.of(field.name()), field, value);
        return check.flaws.isEmpty();
    }

    /** The values of its enum that a field's type can hold. */
    public static List<Datum> enumOf(Field field) {
        return field.allowed().stream()
                .flatMap(value -> Operands.literal(value, field).stream())
                .filter(value -> hasType(value, field))
                .toList();
    }

    /** Decided apart from the rules generator, so that Verify can catch a mistake there. */
    public static boolean isNullable(Field field) {
        return field.nullable()
                || field.allowed().contains(new Value.Null())
                || Lists.any(field.oneOf(), Conformance::isNullable);
    }

    /** The most bytes, elements or entries that it may have. */
    public static OptionalLong limitOf(Field field) {
        return measureOf(field).limit();
    }

    /** The fewest. */
    public static long leastOf(Field field) {
        return Objects.requireNonNullElse(measureOf(field).min(), 0L);
    }

    /** Its size or its length, whichever its type has. */
    public static Spread measureOf(Field field) {
        return switch (field.type()) {
            case STRING, BYTES -> field.size();
            case ARRAY -> field.length();
            case MAP -> hasOpenKeys(field) ? field.length() : Spread.NONE;
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT, REFERENCE, VECTOR, ONE_OF -> Spread.NONE;
        };
    }

    /** A key of a map whose keys are data, as a string field. */
    public static Field keyOf(Field map) {
        return Field.of("", FieldType.STRING).withSize(map.fields().isEmpty() ? map.keySize() : Spread.NONE);
    }

    /** Whether a map may have keys that the model does not list. */
    public static boolean hasOpenKeys(Field map) {
        return map.fields().isEmpty() || map.values() != null;
    }

    private void members(@Nullable FieldPath map, List<Field> fields, Datum.MapOf data) {
        for (Field field : fields) {
            FieldPath path = map == null ? FieldPath.of(field.name()) : map.child(field.name());
            Datum value = data.entries().get(field.name());
            if (value != null) {
                value(path, field, value);
            } else if (!field.optional() && !field.serverOnly()) {
                flaws.add(new Flaw(Kind.REQUIRED, path));
            }
        }
    }

    private void keys(@Nullable FieldPath map, List<Field> fields, Datum.MapOf data) {
        if (!Set.copyOf(Lists.map(fields, Field::name))
                .containsAll(data.entries().keySet())) {
            flaws.add(new Flaw(Kind.KEYS, map));
        }
    }

    private void value(FieldPath path, Field field, Datum value) {
        if (value == Datum.Special.NULL && isNullable(field)) {
            return;
        }
        List<Datum> allowed = enumOf(field);
        if (!hasType(value, field)) {
            flaws.add(new Flaw(Kind.TYPE, path));
        } else if (field.type() == FieldType.ONE_OF) {
            if (Lists.none(field.oneOf(), one -> fits(one, value))) {
                value(
                        path,
                        Lists.first(field.oneOf(), one -> hasType(value, one)).orElseThrow(),
                        value);
            }
        } else if (!allowed.isEmpty()) {
            if (Lists.none(allowed, value::sameAs)) {
                flaws.add(new Flaw(Kind.ENUM, path));
            }
        } else if (sizeOf(value) > Math.max(0, limitOf(field).orElse(Long.MAX_VALUE))
                || sizeOf(value) < leastOf(field)) {
            flaws.add(new Flaw(Kind.LIMIT, path));
        } else if (!isInRange(field, value) || !matches(field, value)) {
            flaws.add(new Flaw(Kind.VALUE, path));
        } else if (value instanceof Datum.ListOf list) {
            elements(path, field.items(), list.values().stream());
        } else if (value instanceof Datum.MapOf map) {
            List<Field> known = DocumentSchema.stored(field.fields());
            members(path, known, map);
            if (!hasOpenKeys(field)) {
                keys(path, known, map);
            }
            Map<String, Datum> unlisted = new HashMap<>(map.entries());
            known.forEach(member -> unlisted.remove(member.name()));
            elements(path, field.values(), unlisted.values().stream());
            elements(path, keyOf(field), unlisted.keySet().stream().map(Datum.Text::new));
        }
    }

    private void elements(FieldPath path, @Nullable Field element, Stream<Datum> values) {
        if (element != null && !values.allMatch(value -> fits(element, value))) {
            flaws.add(new Flaw(Kind.ELEMENTS, path));
        }
    }

    /** A time is held against the clock, as it is when it is written. */
    private static boolean isInRange(Field field, Datum value) {
        Constraint.Range range = field.constraint(Constraint.Range.class).orElse(null);
        if (range == null || !(field.type().isNumber() || field.type() == FieldType.TIMESTAMP)) {
            return true;
        }
        Instant now = Instant.now();
        Datum placed = value == Datum.Special.SERVER_TIME ? new Datum.Time(now) : value;
        BiPredicate<Value, Integer> keeps = (end, side) -> Ranges.end(end, field, now)
                .filter(bound -> side * DatumOrder.compare(placed, bound) >= 0)
                .isPresent();
        return (range.minimum() == null || keeps.test(range.minimum(), 1))
                && (range.maximum() == null || keeps.test(range.maximum(), -1));
    }

    private static boolean matches(Field field, Datum value) {
        return !(value instanceof Datum.Text text)
                || (field.constraint(Constraint.Matches.class)
                                .map(pattern -> pattern.accepts(text.value()))
                                .orElse(true)
                        && field.constraint(Format.class)
                                .map(FORMATS::get)
                                .map(format -> format.matches(text.value()))
                                .orElse(true));
    }

    /** In the unit of {@link #measureOf}. */
    public static int sizeOf(Datum value) {
        if (value instanceof Datum.Text text) {
            return StorageSize.utf8(text.value());
        }
        if (value instanceof Datum.Bytes bytes) {
            return bytes.value().size();
        }
        return value instanceof Datum.MapOf map
                ? map.entries().size()
                : value.elements().size();
    }

    public static boolean hasType(Datum value, Field field) {
        return switch (field.type()) {
            case ONE_OF -> Lists.any(field.oneOf(), one -> hasType(value, one));
            case STRING -> value instanceof Datum.Text;
            case INTEGER -> value instanceof Datum.Whole;
            // JavaScript has one kind of number, and sends a whole one as an integer.
            case DOUBLE -> value.isNumber();
            case BOOLEAN -> value instanceof Datum.Bool;
            case TIMESTAMP -> value instanceof Datum.Time || value == Datum.Special.SERVER_TIME;
            case GEOPOINT -> value instanceof Datum.Point;
            case BYTES -> value instanceof Datum.Bytes;
            case REFERENCE -> value instanceof Datum.Pointer;
            case ARRAY -> value instanceof Datum.ListOf;
            case MAP -> value instanceof Datum.MapOf;
            case VECTOR -> value instanceof Datum.Vector;
        };
    }
}
