package dev.firedraft.checks.structure;

import dev.firedraft.model.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Which fields have to go for a document to come under a limit. */
final class OversizedFields {
    private OversizedFields() {}

    /** The heaviest first, and no more than it takes. Each then has a finding of its own, which its fix ends. */
    static List<Field> among(List<Field> fields, ToDoubleFunction<Field> weight, double excess) {
        Map<Field, Double> weights = new LinkedHashMap<>();
        fields.forEach(field -> weights.put(field, weight.applyAsDouble(field)));
        List<Field> culprits = new ArrayList<>();
        double left = excess;
        for (Map.Entry<Field, Double> next : weights.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList()) {
            if (left > 0 && next.getValue() > 0) {
                culprits.add(next.getKey());
                left -= next.getValue();
            }
        }
        return culprits;
    }
}
