package dev.firedraft.diagram.figures;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the cards can be tinted by. */
public enum Heat {
    OFF,
    COST,
    WRITES,
    SIZE;

    /** One card's figure; {@code share} is 1 for the hottest card. */
    public record Glow(double share, String text) {}

    /** Shards and claims, which have no card, count towards the collection that declares it. */
    public Map<PathTemplate, Glow> of(Analysis analysis) {
        if (this == OFF) {
            return Map.of();
        }
        Map<PathTemplate, Extent> values = new HashMap<>();
        for (CollectionDef collection : analysis.catalog().collections()) {

            List<Extent> parts =
                    Lists.map(Lists.found(Implied.shownOn(collection), analysis::collection), this::measure);
            values.put(collection.path(), parts.stream().reduce(Extent.ZERO, Extent::plus));
        }
        double hottest = values.values().stream()
                .map(Extent::typical)
                .filter(Double::isFinite)
                .max(Double::compare)
                .orElse(0.0);
        Map<PathTemplate, Glow> glows = new HashMap<>();
        values.forEach((path, value) -> glows.put(
                path,
                new Glow(value.typical() == 0 ? 0 : Math.min(1, value.typical() / hottest), value.shown(this::words))));
        return glows;
    }

    private Extent measure(CollectionEstimate estimate) {
        return switch (this) {
            case OFF -> Extent.ZERO;
            case COST -> estimate.cost().usd();
            case WRITES ->
                estimate.daily().of(Metric.WRITES).plus(estimate.daily().of(Metric.DELETES));
            case SIZE -> estimate.stored();
        };
    }

    private String words(double value) {
        return switch (this) {
            case OFF -> "";
            case COST -> Figures.usd(value) + " / month";
            case WRITES -> Figures.compact(value) + " writes / day";
            case SIZE -> Figures.bytes(value) + " stored";
        };
    }
}
