package dev.firedraft.edit;

import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Carries a field's examples over to another type. */
final class RetypedExamples {
    private RetypedExamples() {}

    /** A number or a boolean becomes text and the reverse. What the type cannot hold is dropped. */
    static List<Value> of(Field old, FieldType type) {
        return Lists.distinct(Lists.found(old.examples(), example -> converted(example, old.type(), type)));
    }

    private static Optional<Value> converted(Value example, FieldType from, FieldType to) {
        if (!(example instanceof Value.Text || example instanceof Value.Decimal || example instanceof Value.Bool)) {
            return Optional.empty();
        }
        String text = ValueUses.shareKey(example);
        return switch (to) {
            case STRING -> from == FieldType.REFERENCE ? Optional.empty() : Optional.of(new Value.Text(text));
            case INTEGER -> number(text).filter(RetypedExamples::isWhole).map(Value.Decimal::new);
            case DOUBLE ->
                number(text)
                        .filter(number -> Double.isFinite(number.doubleValue()))
                        .map(Value.Decimal::new);
            case BOOLEAN ->
                text.matches("true|false") ? Optional.of(new Value.Bool(Boolean.parseBoolean(text))) : Optional.empty();
            case TIMESTAMP -> Datums.time(text).map(any -> example);
            case BYTES -> Optional.of(example).filter(Value.Text.class::isInstance);
            case GEOPOINT, REFERENCE, ARRAY, MAP, VECTOR, ONE_OF -> Optional.empty();
        };
    }

    private static Optional<BigDecimal> number(String text) {
        try {
            return Optional.of(new BigDecimal(text));
        } catch (NumberFormatException noNumber) {
            return Optional.empty();
        }
    }

    private static boolean isWhole(BigDecimal number) {
        return BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
    }
}
