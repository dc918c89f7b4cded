package dev.firedraft.code.schema;

import com.google.common.math.LongMath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The schemas of fields. Each takes every value that the model allows, so what JSON Schema cannot test exactly it tests
 * more loosely.
 *
 * @param where the place, for {@code leftOut}
 * @param closed whether a map has no members but those listed
 */
record FieldSchemas(String where, boolean closed, Consumer<String> leftOut) {
    private static final int MOST_BYTES_IN_A_CHARACTER = 4;
    private static final String BASE_64 = "^[A-Za-z0-9+/]*={0,2}$";
    private static final String DOCUMENT_PATH = "^[^/]+/[^/]+(?:/[^/]+/[^/]+)*$";

    /** Adds the members of a document or a map to its schema. */
    Members members(Members schema, List<Field> fields, Predicate<Field> mayBeAbsent) {
        return schema.putGroup(
                        "properties",
                        Json.object(
                                        fields,
                                        Field::name,
                                        field -> at(field.name()).of(field))
                                .tallIf(true))
                .putGroup(
                        "required",
                        Json.array(Lists.filter(fields, mayBeAbsent.negate()), field -> Json.of(field.name())));
    }

    /** What only servers write is missing from a document that a client has just created. */
    static boolean mayBeAbsent(Field field) {
        return field.optional() || field.serverOnly();
    }

    private FieldSchemas at(String name) {
        return new FieldSchemas(where.isEmpty() ? name : where + "." + name, closed, leftOut);
    }

    private Json of(Field field) {
        Members schema = Json.object().putText("description", field.description());
        List<Datum> allowed = Conformance.enumOf(field);
        if (field.type() == FieldType.ONE_OF) {
            // Not oneOf: a time and a string, or an integer and a double, look the same in JSON.
            List<Json> alternatives = Lists.map(field.oneOf(), this::of);
            boolean addsNull = Conformance.isNullable(field)
                    && Lists.none(field.oneOf(), Conformance::isNullable)
                    && !alternatives.isEmpty();
            schema.putGroup(
                    "anyOf",
                    Json.array(
                            addsNull
                                    ? Lists.append(
                                            alternatives,
                                            Json.object().put("type", "null").build())
                                    : alternatives,
                            one -> one));
        } else {
            Json type = Json.of(typeOf(field.type()));
            schema.put("type", Conformance.isNullable(field) ? Json.array(type, Json.of("null")) : type);
            if (allowed.isEmpty()) {
                constrain(schema, field);
            } else {
                schema.put(
                        "enum",
                        plain(Conformance.isNullable(field) ? Lists.append(allowed, Datum.Special.NULL) : allowed));
            }
        }
        List<Datum> examples = Lists.found(field.examples(), example -> Operands.literal(example, field));
        return schema.putGroup("examples", plain(Lists.filter(examples, example -> Conformance.fits(field, example))))
                .build();
    }

    private static Json.Group plain(List<Datum> values) {
        return Json.array(Lists.distinct(Lists.map(values, value -> Json.copyOf(DatumJson.of(value)))), value -> value);
    }

    private static String typeOf(FieldType type) {
        return switch (type) {
            case STRING, TIMESTAMP, BYTES, REFERENCE -> "string";
            case INTEGER -> "integer";
            case DOUBLE -> "number";
            case BOOLEAN -> "boolean";
            case ARRAY, VECTOR -> "array";
            case MAP, GEOPOINT -> "object";
            case ONE_OF -> throw new IllegalArgumentException("It has the types of its alternatives.");
        };
    }

    private void constrain(Members schema, Field field) {
        switch (field.type()) {
            case STRING -> text(schema, field);
            case INTEGER, DOUBLE ->
                field.constraint(Constraint.Range.class)
                        .ifPresent(range -> schema.putPresent("minimum", number(range.minimum()), Json::of)
                                .putPresent("maximum", number(range.maximum()), Json::of));
            case TIMESTAMP -> {
                schema.put("format", "date-time");
                field.constraint(Constraint.Range.class)
                        .ifPresent(range -> leftOut.accept(
                                "the range of " + where + " is not tested, because JSON Schema cannot compare times."));
            }
            case BYTES ->
                sizes(
                        schema.put("contentEncoding", "base64").put("pattern", BASE_64),
                        field,
                        "Length",
                        FieldSchemas::inBase64,
                        FieldSchemas::inBase64);
            case REFERENCE ->
                schema.put("pattern", DOCUMENT_PATH)
                        .putPresent(
                                "$comment",
                                field.references(),
                                target -> Json.of("The path of a document in " + target + "."));
            case GEOPOINT ->
                members(schema, List.of(degrees("latitude", 90), degrees("longitude", 180)), any -> false)
                        .put("additionalProperties", false);
            case VECTOR -> schema.put("items", Json.object().put("type", "number"));
            case ARRAY ->
                sizes(schema, field, "Items", least -> least, most -> most)
                        .putPresent("items", field.items(), at("*")::of);
            case MAP -> map(schema, field);
            case BOOLEAN, ONE_OF -> {}
        }
    }

    private void text(Members schema, Field field) {
        // The model counts bytes, and JSON Schema characters.
        sizes(
                schema,
                field,
                "Length",
                least -> LongMath.divide(least, MOST_BYTES_IN_A_CHARACTER, RoundingMode.CEILING),
                most -> most);
        field.constraint(Format.class)
                .ifPresent(format -> schema.putText(
                        "format",
                        switch (format) {
                            case EMAIL -> "email";
                            case URL -> "uri";
                            case GEOHASH, UID, ID -> "";
                        }));
        List<String> patterns = Lists.found(field.patterns(), this::pattern);
        if (patterns.size() == 1) {
            schema.put("pattern", patterns.get(0));
        } else {
            schema.putGroup(
                    "allOf",
                    Json.array(
                            patterns,
                            pattern -> Json.object().put("pattern", pattern).build()));
        }
    }

    private Optional<String> pattern(Constraint.Matches pattern) {
        Optional<String> rewritten = EcmaPattern.of(pattern);
        if (rewritten.isEmpty()) {
            leftOut.accept("the pattern of " + where + " is not tested, because "
                    + (pattern.fault().isPresent()
                            ? "it is faulty."
                            : "JSON Schema's expressions cannot say " + pattern.pattern() + "."));
        }
        return rewritten;
    }

    private void map(Members schema, Field field) {
        List<Field> known = DocumentSchema.stored(field.fields());
        members(schema, known, FieldSchemas::mayBeAbsent);
        if (!Conformance.hasOpenKeys(field)) {
            schema.putUnless("additionalProperties", !closed, true, Json::of);
            return;
        }
        Members key = Json.object();
        text(key, Conformance.keyOf(field));
        sizes(schema, field, "Properties", least -> least, most -> most)
                .putGroup("propertyNames", key.build())
                .putPresent("additionalProperties", field.values(), at("*")::of);
    }

    private static Members sizes(
            Members schema, Field field, String unit, LongUnaryOperator least, LongUnaryOperator most) {
        if (Conformance.leastOf(field) > 0) {
            schema.put("min" + unit, least.applyAsLong(Conformance.leastOf(field)));
        }
        Conformance.limitOf(field).ifPresent(limit -> schema.put("max" + unit, most.applyAsLong(Math.max(0, limit))));
        return schema;
    }

    private static long inBase64(long bytes) {
        return LongMath.saturatedMultiply(LongMath.divide(bytes, 3, RoundingMode.CEILING), 4);
    }

    private static @Nullable BigDecimal number(@Nullable Value end) {
        return end instanceof Value.Decimal number ? number.value() : null;
    }

    private static Field degrees(String name, int most) {
        return Field.of(name, FieldType.DOUBLE)
                .with(new Constraint.Range(
                        new Value.Decimal(BigDecimal.valueOf(-most)), new Value.Decimal(BigDecimal.valueOf(most))));
    }
}
