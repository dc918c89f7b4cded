package dev.firedraft.edit;

import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The limits that a new field starts with, so that no client can write it at any size. */
public final class DefaultLimits {
    private static final long TEXT_BYTES = 1_000;
    /** For an element, an entry or a key, of which there are many. */
    private static final long SHORT_BYTES = 200;

    private static final long BINARY_BYTES = 100_000;
    private static final long ELEMENTS = 100;
    /** Rules check other elements than strings, numbers and booleans only one by one, and have room for few. */
    private static final long ONE_BY_ONE = 10;

    private static final long TIMES_TYPICAL = 10;
    private final ToDoubleFunction<Amount> amounts;

    private DefaultLimits(ToDoubleFunction<Amount> amounts) {
        this.amounts = amounts;
    }
    /** A string, bytes, an array or an open map, and all that is inside it, with a limit wherever nothing bounds it. */
    public static Field of(Field field) {
        return of(field, amount -> NumberUtils.toDouble(amount.text()));
    }
    /** The same where a typical size may be a formula, since the limit has to leave room above it. */
    public static Field of(Field field, ToDoubleFunction<Amount> amounts) {
        return new DefaultLimits(amounts).limited(field, false);
    }
    /** Whether the rules can bound a list of such elements at once, however long it is. */
    public static boolean areCheckedAsWhole(Field element) {
        return element.type() == FieldType.BOOLEAN
                || (!element.nullable()
                        && (element.type() == FieldType.STRING || element.type().isNumber()));
    }

    private Field limited(Field field, boolean oneOfMany) {
        if (field.serverOnly()
                || field.constraint(CopyOf.class).filter(CopyOf::checked).isPresent()) {
            return field;
        }
        return switch (field.type()) {
            case STRING ->
                field.allowed().isEmpty()
                                && field.references() == null
                                && field.constraint(Format.class).isEmpty()
                        ? field.withSize(limited(field.size(), oneOfMany ? SHORT_BYTES : TEXT_BYTES))
                        : field;
            case BYTES -> field.withSize(limited(field.size(), oneOfMany ? SHORT_BYTES : BINARY_BYTES));
            case ARRAY ->
                counted(
                        field.references() == null ? field.withItems(limited(field.element(), true)) : field,
                        field.element());
            case MAP ->
                field.fields().isEmpty() || field.values() != null
                        ? open(members(field, oneOfMany))
                        : members(field, oneOfMany);
            case ONE_OF -> field.withOneOf(Lists.map(field.oneOf(), one -> limited(one, oneOfMany)));
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT, REFERENCE, VECTOR -> field;
        };
    }

    private Field members(Field map, boolean oneOfMany) {
        return map.withFields(Lists.map(map.fields(), member -> limited(member, oneOfMany)));
    }

    private Field open(Field map) {
        return counted(
                map.withValues(Parts.ifPresent(map.values(), value -> limited(value, true)))
                        .withKeySize(limited(map.keySize(), SHORT_BYTES)),
                map.values());
    }

    private Field counted(Field holder, @Nullable Field each) {
        boolean asWhole = each == null || areCheckedAsWhole(each);
        return holder.withLength(limited(holder.length(), asWhole ? ELEMENTS : ONE_BY_ONE, 2));
    }

    private Spread limited(Spread spread, long usual) {
        return limited(spread, usual, TIMES_TYPICAL);
    }
    /** A {@code max} already bounds what a client writes. */
    private Spread limited(Spread spread, long usual, long timesTypical) {
        if (spread.worst() != null && !(spread.worst() instanceof Spread.Unbounded)) {
            return spread;
        }
        double typical = spread.typical() == null ? 0 : amounts.applyAsDouble(spread.typical());
        long roomy = (long) Math.ceil(Math.max(typical, Math.min(Limits.DOCUMENT_BYTES / 2.0, typical * timesTypical)));
        return spread.withWorst(
                new Spread.Limit(Math.max(Math.max(usual, roomy), spread.min() == null ? 0 : spread.min())));
    }
}
