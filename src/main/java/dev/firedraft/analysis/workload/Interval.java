package dev.firedraft.analysis.workload;

import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.Optional;

/** The numbers between a field's {@code minimum} and {@code maximum}, both included. */
record Interval(double low, double high, boolean whole) {
    static Optional<Interval> of(Field field) {
        Constraint.Range range = field.constraint(Constraint.Range.class).orElse(null);
        if (field.type().isNumber()
                && range != null
                && range.minimum() instanceof Value.Decimal low
                && range.maximum() instanceof Value.Decimal high) {
            return Optional.of(new Interval(
                            low.value().doubleValue(), high.value().doubleValue(), field.type() == FieldType.INTEGER))
                    .filter(all -> all.size() > 0 && Double.isFinite(all.size()));
        }
        return Optional.empty();
    }

    /** How many integers it holds, or how wide it is. */
    double size() {
        return Math.max(0, whole ? Math.floor(high) - Math.ceil(low) + 1 : high - low);
    }

    /** The part that passes some range filters; empty unless each compares with a stated number. */
    Optional<Interval> within(List<Clause.Compare> bounds) {
        double from = low;
        double to = high;
        for (Clause.Compare bound : bounds) {
            if (!(bound.value() instanceof Value.Decimal number) || bound.operator() == Operator.STARTS_WITH) {
                return Optional.empty();
            }
            double at = number.value().doubleValue();
            Operator operator = bound.operator();
            if (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) {
                from = Math.max(from, whole && operator == Operator.GREATER ? Math.floor(at) + 1 : at);
            } else {
                to = Math.min(to, whole && operator == Operator.LESS ? Math.ceil(at) - 1 : at);
            }
        }
        return Optional.of(new Interval(from, to, whole));
    }
}
