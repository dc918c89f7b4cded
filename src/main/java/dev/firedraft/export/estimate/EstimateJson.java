package dev.firedraft.export.estimate;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Guess;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.projection.Assumed;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.projection.MergeOffer;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.stream.Stream;

/** The result of {@code estimate --format json}. Its keys are public: add to them, and never change them. */
public final class EstimateJson {

    private EstimateJson() {}

    public static Json of(Analysis analysis) {
        Analysis later = Growth.inAYear(analysis);
        Editions editions = Editions.of(analysis);
        Usage units = (analysis.edition() == Edition.ENTERPRISE ? analysis : editions.enterprise()).daily();
        return Json.object()
                .put("name", analysis.model().name())
                .putText("scenario", analysis.scenario())
                .put("edition", Words.of(analysis.edition()))
                .put("location", analysis.model().database().location())
                .put("collections", Json.array(analysis.collections(), collection -> collection(analysis, collection)))
                .put("patterns", Json.array(analysis.patterns(), pattern -> pattern(analysis, pattern)))
                .put(
                        "daily",
                        operations(Json.object(), analysis.daily())
                                .put(
                                        "ttlDeletes",
                                        Numbers.json(
                                                analysis.workload().ttlDeletes().deletes()))
                                .put("readUnits", Numbers.json(units.readUnits()))
                                .put("writeUnits", Numbers.json(units.writeUnits()))
                                .put("realtimeUnits", Numbers.json(units.realtimeUnits()))
                                .build())
                .put("storedBytes", Numbers.json(Math.rint(analysis.stored().typical())))
                .put("monthlyUsd", dollars(analysis.bill()))
                .put("monthlyUsdInAYear", dollars(later.bill()))
                .put("assumed", Json.of(!analysis.bill().guesses().isEmpty()))
                .put("guesses", Json.array(Assumed.in(analysis, later), EstimateJson::guess))
                .put("arithmetic", Json.array(analysis.bill().lines(), line -> Json.of(line.describe())))
                .put("caveats", Json.array(analysis.bill().caveats(), Json::of))
                .put(
                        "editions",
                        Json.object()
                                .put("standard", edition(editions.standard()))
                                .put("enterprise", edition(editions.enterprise()))
                                .build())
                .put("indexes", Json.array(analysis.indexes().composites(), index -> index(analysis, index)))
                .putPresent("smallerIndexSet", MergeOffer.of(analysis).orElse(null), EstimateJson::smallerSet)
                .put("triggers", Json.array(analysis.workload().triggers(), EstimateJson::trigger))
                .put("peaks", peaks(analysis.peaks()))
                .put(
                        "storageByMonth",
                        Json.array(
                                Growth.months(analysis, Growth.MONTHS_A_YEAR),
                                month -> Json.object()
                                        .put("month", Json.of(month.number()))
                                        .put(
                                                "bytes",
                                                Numbers.json(
                                                        Math.rint(month.stored().typical())))
                                        .put("usd", Numbers.json(month.storage().usd()))
                                        .build()))
                .build();
    }

    private static Json smallerSet(MergeOffer offer) {
        return Json.object()
                .put("indexes", Json.array(offer.model().keptIndexes().indexes(), IndexFileText::json))
                .put("bytesSaved", Numbers.json(Math.rint(offer.bytesSaved())))
                .put("monthlyUsdSaved", Numbers.json(offer.usdSaved()))
                .build();
    }

    private static Json collection(Analysis analysis, CollectionEstimate collection) {
        Json.Members members = Json.object()
                .put("path", collection.path().toString())
                .put("documents", Numbers.json(collection.documents()))
                .put("documentBytes", Numbers.json(collection.size().bytes()))
                .put("indexEntries", Numbers.json(collection.indexLoad().entries()))
                .put("indexBytes", Numbers.json(collection.indexLoad().bytes()))
                .put(
                        "assumed",
                        Json.of(collection.inAll().isGuessed()
                                || collection.size().bytes().isGuessed()))
                .put("daily", operations(Json.object(), collection.daily()).build())
                .put("monthlyUsd", Numbers.json(collection.cost().monthlyUsd()));
        Growth.daysUntilFull(analysis, collection.collection())
                .ifPresent(days -> members.put("daysUntilFull", Json.of(days)));
        return members.build();
    }

    private static Json pattern(Analysis analysis, PatternEstimate pattern) {
        Cost cost = analysis.cost(pattern);
        Json.Members members = operations(
                        Json.object().put("name", pattern.pattern().name()), pattern.perCall())
                .put("worst", operations(Json.object(), pattern.worstCall()).build())
                .put("perDay", Numbers.json(pattern.perDay()))
                .put("sentBytes", Numbers.json(pattern.perCall().sentBytes()))
                .put("monthlyUsd", Numbers.json(cost.monthlyUsd()))
                .put(
                        "assumed",
                        Json.of(Stream.of(Metric.READS, Metric.WRITES, Metric.DELETES)
                                        .map(pattern.perCall()::of)
                                        .anyMatch(Extent::isGuessed)
                                || pattern.calls().isGuessed()))
                .put("guesses", Json.array(cost.usd().guesses().list(), EstimateJson::guess));
        pattern.writeAmplification().ifPresent(factor -> members.put("writeAmplification", Numbers.json(factor)));
        return members.put("arithmetic", Json.array(cost.working(), Json::of)).build();
    }

    public static Json.Members operations(Json.Members members, Usage usage) {
        return members.put("reads", Numbers.json(usage.reads()))
                .put("writes", Numbers.json(usage.writes()))
                .put("deletes", Numbers.json(usage.deletes()));
    }

    private static Json dollars(Bill bill) {
        Json.Members members = Json.object();
        Stream.of(Bill.Kind.values()).forEach(kind -> members.put(Words.of(kind), Numbers.json(bill.usd(kind))));
        return members.put("total", Numbers.json(bill.total())).build();
    }

    private static Json guess(Guess guess) {
        return Json.object()
                .putPresent("collection", guess.place().collection(), path -> Json.of(path.toString()))
                .putPresent("field", guess.place().field(), path -> Json.of(path.toString()))
                .putPresent("pattern", guess.place().pattern(), Json::of)
                .put("assumed", guess.assumed())
                .put("input", guess.input().key())
                .build();
    }

    private static Json edition(Analysis analysis) {
        Bill bill = analysis.bill();
        return Json.object()
                .put("location", analysis.model().database().location())
                .put("monthlyUsd", dollars(bill))
                .put("arithmetic", Json.array(bill.lines(), line -> Json.of(line.describe())))
                .put("caveats", Json.array(bill.caveats(), Json::of))
                .build();
    }

    private static Json index(Analysis analysis, IndexPlan.Composite index) {
        return Json.object()
                .put("index", IndexFileText.json(index.index()))
                .put("neededBy", Json.array(index.neededBy(), Json::of))
                .put(
                        "bytes",
                        Numbers.json(Math.rint(analysis.storage()
                                .of(index.index(), analysis.edition())
                                .bytes()
                                .typical())))
                .build();
    }

    private static Json trigger(Trigger trigger) {
        return Json.object()
                .put("source", trigger.source().toString())
                .put(
                        "events",
                        Json.array(trigger.events().stream().sorted().toList(), event -> Json.of(Words.of(event))))
                .put("job", trigger.job())
                .put("invocationsPerMonth", Numbers.json(trigger.runsPerDay().typical() * Bill.DAYS))
                .build();
    }

    private static Json peaks(Peaks peaks) {
        return Json.object()
                .put("peakFactor", Numbers.json(peaks.factor().typical()))
                .put("skew", Numbers.json(peaks.skew().typical()))
                .put(
                        "busiestDocuments",
                        Json.array(
                                peaks.documents(),
                                peak -> Json.object()
                                        .put("path", peak.collection().toString())
                                        .put("writesPerSecond", Numbers.json(peak.perSecond()))
                                        .build()))
                .put(
                        "sequential",
                        Json.array(
                                peaks.sequential(),
                                peak -> Json.object()
                                        .put("path", peak.collection().toString())
                                        .put(
                                                "field",
                                                requireNonNullElse(peak.field(), FieldPath.DOCUMENT_NAME)
                                                        .toString())
                                        .put("writesPerSecond", Numbers.json(peak.perSecond()))
                                        .build()))
                .build();
    }
}
