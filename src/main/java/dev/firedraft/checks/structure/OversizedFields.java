package dev.firedraft.checks.structure;

import dev.firedraft.amount.Extent;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Which fields have to go for a document to come under a limit. */
final class OversizedFields {
    private OversizedFields() {}

    /** The heaviest first, and no more than it takes. Each then has a finding of its own, which its fix ends. */
    static List<Field> among(List<Field> fields, ToDoubleFunction<Field> weight, double excess) {
        List<Field> heaviest = new ArrayList<>();
        double left = excess;
        for (Field field : Lists.sorted(
                Lists.distinct(fields), Comparator.comparingDouble(weight).reversed())) {
            if (left > 0 && weight.applyAsDouble(field) > 0) {
                heaviest.add(field);
                left -= weight.applyAsDouble(field);
            }
        }
        return heaviest;
    }

    /** What has no bound is a finding of its own, so only its typical size counts here. */
    static double worst(Extent amount) {
        return amount.isBounded() ? amount.max() : amount.typical();
    }
}
