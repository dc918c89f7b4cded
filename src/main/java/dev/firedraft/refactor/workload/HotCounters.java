package dev.firedraft.refactor.workload;

import dev.firedraft.amount.Defaults;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Which counters make a document hot, and how many shards they need. */
public record HotCounters(Usages usages) {
    /** Writes a second. */
    public double threshold() {
        return usages.analysis().values().of(usages.model().assumptions().hotDocumentWrites()).stream()
                .filter(stated -> stated > 0)
                .findAny()
                .orElse(Defaults.HOT_DOCUMENT_WRITES);
    }

    public long shardsFor(double perSecond) {
        return Math.max(2, (long) Math.min(1e9, Math.ceil(perSecond / threshold())));
    }

    /** The fewest counters, the busiest first, without which the document is not hot; none if that cannot be reached. */
    public Map<FieldPath, Long> shardsToCool(CollectionDef collection, Peaks.OnDocument peak) {
        List<FieldPath> counters = PlacedField.allOf(collection).stream()
                .filter(placed -> !placed.field().isSharded() && isCounter(collection, placed))
                .map(PlacedField::path)
                .sorted(Comparator.comparingDouble(path -> -rate(peak, path)))
                .toList();
        Map<FieldPath, Long> shards = new LinkedHashMap<>();
        for (FieldPath counter : counters) {
            shards.put(counter, shardsFor(rate(peak, counter)));
            double left = peak.perSecond(
                    charge -> charge.fields().isEmpty() || !shards.keySet().containsAll(charge.fields()));
            if (left <= threshold()) {
                return shards;
            }
        }
        return Map.of();
    }

    /** The writes a second that move one field of a collection's busiest document. */
    public double rate(PathTemplate collection, FieldPath field) {
        return usages.analysis().peaks().documents().stream()
                .filter(peak -> peak.collection().equals(collection))
                .mapToDouble(peak -> rate(peak, field))
                .sum();
    }

    /** A declared counter, or a number that the patterns only ever increment. */
    public boolean isCounter(CollectionDef collection, PlacedField placed) {
        Field field = placed.field();
        if (field.derived() != null || !field.type().isNumber() || field.copyOf() != null) {
            return field.derived() != null;
        }
        FieldPath path = placed.path();
        List<Step.Write> writes = Lists.filter(
                usages.writes(collection), write -> write.namedFields().contains(path));
        Predicate<Assignment> increments = set -> set.field().equals(path) && set.transform() == Transform.INCREMENT;
        return !writes.isEmpty() && Lists.all(writes, write -> Lists.any(write.values(), increments));
    }

    private static double rate(Peaks.OnDocument peak, FieldPath field) {
        return peak.perSecond(charge -> charge.fields().contains(field));
    }
}
