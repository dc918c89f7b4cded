package dev.firedraft.analysis.size;

import dev.firedraft.amount.Values;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the documents divide among the values of an enum or a boolean. Values that {@code shares} does not name divide the rest evenly. */
public final class Shares {
    private static final double ROUNDING = 1e-9;

    private final List<Value> all;
    private final Map<Value, Double> stated = new HashMap<>();
    private final double statedInAll;

    public Shares(Field field, Values values) {
        all = field.allowed().isEmpty() && field.type() == FieldType.BOOLEAN
                ? List.of(new Value.Bool(true), new Value.Bool(false))
                : Lists.distinct(field.allowed());
        for (Value value : all) {
            values.of(field.shares().get(value instanceof Value.Text text ? text.value() : value.describe()))
                    .ifPresent(share -> stated.put(value, share));
        }
        statedInAll = all.stream()
                .mapToDouble(value -> stated.getOrDefault(value, 0.0))
                .sum();
    }

    /** Empty for a field that may hold any value. */
    public List<Value> values() {
        return all;
    }

    public boolean areStated() {
        return !stated.isEmpty();
    }

    /** Shares that come to more than the whole are scaled down to it. */
    public double of(Value value) {
        Double own = stated.get(value);
        return own == null
                ? Math.max(0, 1 - statedInAll) / (all.size() - stated.size())
                : own / Math.max(1, statedInAll);
    }

    /** Whether the share of these values together is the same however the rest divides. */
    public boolean settle(List<Value> some) {
        int unnamed = Lists.filter(some, value -> !stated.containsKey(value)).size();
        return unnamed == 0 || unnamed == all.size() - stated.size() || statedInAll > 1 - ROUNDING;
    }
}
