package dev.firedraft.diagram.figures;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the cards can be tinted by. */
public enum Heat {
    OFF(estimate -> Extent.ZERO, value -> ""),
    COST(estimate -> estimate.cost().usd(), value -> Figures.usd(value) + " / month"),
    WRITES(
            estimate -> estimate.daily().of(Metric.WRITES).plus(estimate.daily().of(Metric.DELETES)),
            value -> Figures.compact(value) + " writes / day"),
    SIZE(CollectionEstimate::stored, value -> Figures.bytes(value) + " stored");

    /** One card's figure; {@code share} is 1 for the hottest card. */
    public record Glow(double share, String text) {}

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<CollectionEstimate, Extent> measure;

    @SuppressWarnings("ImmutableEnumChecker")
    private final DoubleFunction<String> wording;

    Heat(Function<CollectionEstimate, Extent> measure, DoubleFunction<String> wording) {
        this.measure = measure;
        this.wording = wording;
    }

    /** The shards of a counter, which have no card, count towards the collection that declares it. */
    public Map<PathTemplate, Glow> of(Analysis analysis) {
        Map<PathTemplate, Extent> values = new HashMap<>();
        for (CollectionDef collection :
                this == OFF ? List.<CollectionDef>of() : analysis.catalog().collections()) {
            values.put(
                    collection.path(),
                    Stream.concat(
                                    Stream.of(collection.path()),
                                    Shards.allOf(collection).stream().map(Shards::path))
                            .flatMap(path -> analysis.collection(path).stream())
                            .map(measure)
                            .reduce(Extent.ZERO, Extent::plus));
        }
        double hottest = values.values().stream()
                .map(Extent::typical)
                .filter(Double::isFinite)
                .max(Double::compare)
                .orElse(0.0);
        Map<PathTemplate, Glow> glows = new HashMap<>();
        values.forEach((path, value) -> glows.put(
                path,
                new Glow(value.typical() == 0 ? 0 : Math.min(1, value.typical() / hottest), value.shown(wording))));
        return glows;
    }
}
