package dev.firedraft.importer.sql.dump;

import dev.firedraft.firestore.Limits;
import dev.firedraft.importer.Measured;
import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Firestore type for a column's type, with the types that the dump itself defines. */
final class SqlTypes {
    private static final int USUAL_TEXT = 20;
    private static final int USUAL_LONG_TEXT = 200;
    private static final int USUAL_BLOB = 2_000;
    private static final int UUID_LENGTH = 36;
    private final Map<String, Field> defined = new HashMap<>();

    void define(String name, Field shape) {
        defined.put(name.toLowerCase(Locale.ROOT), shape);
    }

    static Field oneOf(Token list) {
        return plain(FieldType.STRING).withAllowed(Lists.distinct(Lists.map(list.firstWords(), Value.Text::new)));
    }

    /** Reads the type that comes next. What it does not know is a string. */
    Field read(Phrase phrase) {
        List<String> name = phrase.name();
        String type = name.isEmpty() ? "" : Spelling.last(name).toLowerCase(Locale.ROOT);
        while (phrase.peek(0).is("VARYING", "PRECISION", "CHARACTER", "CHAR", "VARCHAR", "RAW")
                && !phrase.peek(1).is("SET")) {
            type += phrase.next().is("RAW") ? "raw" : "";
        }
        Token arguments = phrase.peek(0);
        if (arguments.isGroup()) {
            phrase.next();
        }
        Field shape = defined.containsKey(type) ? defined.get(type) : builtIn(type, arguments);
        if ((phrase.peek(0).is("WITH", "WITHOUT") && phrase.peek(1).is("TIME", "LOCAL"))) {
            phrase.skipPast("ZONE");
        }
        if (shape.type().isNumber()
                && (type.equals("unsigned") || phrase.peek(0).is("UNSIGNED", "ZEROFILL"))) {
            shape = shape.with(new Constraint.Range(new Value.Decimal(BigDecimal.ZERO), null));
        }
        boolean array = phrase.skip("ARRAY");
        while (phrase.skip("[")) {
            phrase.skipPast("]");
            array = true;
        }
        return array && shape.type() != FieldType.ARRAY && shape.type() != FieldType.VECTOR ? arrayOf(shape) : shape;
    }

    private static Field builtIn(String type, Token arguments) {
        List<Long> numbers =
                Lists.map(arguments.firstWords(), text -> text.matches("[0-9]{1,9}") ? Long.parseLong(text) : -1);
        long length = numbers.isEmpty() ? 0 : numbers.get(0);
        return switch (type) {
            case "bool", "boolean" -> plain(FieldType.BOOLEAN);
            case "bit" -> plain(length <= 1 ? FieldType.BOOLEAN : FieldType.INTEGER);
            case "tinyint" -> plain(length == 1 ? FieldType.BOOLEAN : FieldType.INTEGER);
            case "int", "integer", "smallint", "mediumint", "bigint", "int2", "int4", "int8" ->
                plain(FieldType.INTEGER);
            case "serial", "smallserial", "bigserial", "serial4", "serial8" -> plain(FieldType.INTEGER);
            case "year", "oid", "unsigned" -> plain(FieldType.INTEGER);
            case "number", "numeric", "decimal", "dec" ->
                plain(
                        numbers.isEmpty() || (numbers.size() > 1 && numbers.get(1) > 0)
                                ? FieldType.DOUBLE
                                : FieldType.INTEGER);
            case "float", "float4", "float8", "real", "double" -> plain(FieldType.DOUBLE);
            case "money", "smallmoney", "binary_float", "binary_double" -> plain(FieldType.DOUBLE);
            case "date", "datetime", "datetime2", "smalldatetime", "datetimeoffset", "timestamp", "timestamptz" ->
                plain(FieldType.TIMESTAMP);
            case "point", "geography", "geometry", "sdo_geometry" -> plain(FieldType.GEOPOINT);
            case "blob", "tinyblob", "mediumblob", "longblob", "bytea", "image" -> bytes(length);
            case "binary", "varbinary", "raw", "longraw", "rowversion" -> bytes(length);
            case "json", "jsonb", "hstore" -> plain(FieldType.MAP).withValues(plain(FieldType.STRING));
            case "vector" ->
                length > Limits.VECTOR_DIMENSIONS
                        ? arrayOf(plain(FieldType.DOUBLE))
                                .withLength(Spread.of(length))
                                .with(Flag.UNINDEXED)
                        : plain(FieldType.VECTOR).withLength(length > 0 ? Spread.of(length) : Spread.NONE);
            case "enum" -> oneOf(arguments);
            case "set" ->
                arrayOf(oneOf(arguments))
                        .withLength(
                                Spread.of(1).withWorst(new Spread.Estimate(Amount.of(Math.max(1, numbers.size())))));
            case "uuid", "uniqueidentifier" -> plain(FieldType.STRING).withSize(Spread.of(UUID_LENGTH));
            case "time", "timetz" -> plain(FieldType.STRING).withSize(Spread.of("23:59:59".length()));
            case "mediumtext", "longtext", "ntext", "clob", "nclob", "xml", "tsvector" ->
                sized(FieldType.STRING, 0, USUAL_LONG_TEXT);
            default -> length > 0 ? sized(FieldType.STRING, length, USUAL_TEXT) : plain(FieldType.STRING);
        };
    }

    private static Field bytes(long declared) {
        return sized(FieldType.BYTES, declared, USUAL_BLOB).with(Flag.UNINDEXED, declared <= 0);
    }

    private static Field sized(FieldType type, long declared, int usual) {
        return plain(type).withSize(Measured.upTo(declared > 0 ? Math.min(usual, declared) : usual, declared));
    }

    private static Field arrayOf(Field element) {
        return plain(FieldType.ARRAY).withItems(element);
    }

    private static Field plain(FieldType type) {
        return Field.of("", type);
    }
}
