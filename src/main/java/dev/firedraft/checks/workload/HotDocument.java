package dev.firedraft.checks.workload;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.HotCounters;
import dev.firedraft.refactor.workload.total.ShardCounters;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A document that is written more often than one document can be relied on to take. */
public final class HotDocument implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        HotCounters counters = new HotCounters(usages);
        Map<PathTemplate, Peaks.OnDocument> hot = analysis.peaks().documents().stream()
                .filter(peak -> peak.perSecond() > counters.threshold())
                .collect(toMap(Peaks.OnDocument::collection, peak -> peak, (first, again) -> first));
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            Peaks.OnDocument own = hot.get(collection.path());
            if (own != null) {
                Map<FieldPath, Long> shards = counters.shardsToCool(collection, own);
                Finding finding = finding(
                        Place.of(collection.path()),
                        "A document of " + collection.collectionId(),
                        own,
                        counters,
                        shards);
                found.add(Advice.checked(
                        usages,
                        finding,
                        shards.isEmpty() ? List.of() : List.of(new ShardCounters(collection.path(), shards))));
            }
            for (Shards shards : Shards.allOf(collection)) {
                Peaks.OnDocument each = hot.get(shards.path());
                if (each != null) {
                    Map<FieldPath, Long> more =
                            Map.of(shards.counter(), counters.shardsFor(each.perSecond() * (double) shards.count()));
                    Finding finding = finding(
                            Place.of(collection.path(), shards.counter()),
                            "Each shard of " + shards.counter(),
                            each,
                            counters,
                            more);
                    found.add(Advice.checked(usages, finding, List.of(new ShardCounters(collection.path(), more))));
                }
            }
        }
        return found;
    }

    private static Finding finding(
            Place place, String what, Peaks.OnDocument peak, HotCounters counters, Map<FieldPath, Long> shards) {
        String remedy = shards.isEmpty()
                ? "Counters do not cause enough of it for shards to help: write less often, or give each writer a document of its own."
                : shards.entrySet().stream()
                        .map(entry -> entry.getKey() + " needs "
                                + Figures.count(entry.getValue().doubleValue(), "shard"))
                        .collect(joining(" and ", "To stay below that, ", "."));
        return FindingType.HOT_DOCUMENT.at(
                place,
                what + " takes " + peak.guesses().mark(Figures.count(peak.perSecond(), "write")) + " a second",
                "That is " + peak.arithmetic()
                        + ". Writes to one document queue up, and begin to fail when they keep coming. Google gives no limit, and this model counts more than "
                        + Figures.number(counters.threshold()) + " a second as hot (one of its assumptions). "
                        + remedy);
    }
}
