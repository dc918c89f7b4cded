package dev.firedraft.export.estimate;

import static dev.firedraft.export.estimate.Numbers.number;
import static dev.firedraft.support.json.Json.object;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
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
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The result of {@code estimate --format json}. Its keys are public: add to them, and never change them. */
public final class EstimateJson {
    private EstimateJson() {}

    public static Json of(Analysis analysis) {
        Analysis later = Growth.inAYear(analysis);
        Editions editions = Editions.of(analysis);
        Usage units = (analysis.edition() == Edition.ENTERPRISE ? analysis : editions.enterprise()).daily();
        Members daily = operations(object(), analysis.daily())
                .put("ttlDeletes", number(analysis.workload().ttlDeletes().deletes()))
                .put("readUnits", number(units.readUnits()))
                .put("writeUnits", number(units.writeUnits()))
                .put("realtimeUnits", number(units.realtimeUnits()));
        Members byEdition = object().put("standard", edition(editions.standard()))
                .put("enterprise", edition(editions.enterprise()));
        return object().put("name", analysis.model().name())
                .putText("scenario", analysis.scenario())
                .put("edition", Words.of(analysis.edition()))
                .put("location", analysis.model().database().location())
                .putObjects("collections", analysis.collections(), collection -> collection(analysis, collection))
                .putObjects("patterns", analysis.patterns(), pattern -> pattern(analysis, pattern))
                .put("daily", daily)
                .put("storedBytes", bytes(analysis.stored()))
                .put("monthlyUsd", dollars(analysis.bill()))
                .put("monthlyUsdInAYear", dollars(later.bill()))
                .put("assumed", !analysis.bill().guesses().isEmpty())
                .putObjects("guesses", Assumed.in(analysis, later), EstimateJson::guess)
                .putStrings("arithmetic", arithmetic(analysis.bill()))
                .putStrings("caveats", analysis.bill().caveats())
                .put("editions", byEdition)
                .putObjects("indexes", analysis.indexes().composites(), index -> index(analysis, index))
                .putPresent("smallerIndexSet", MergeOffer.of(analysis).orElse(null), EstimateJson::smallerSet)
                .putObjects("triggers", analysis.workload().triggers(), EstimateJson::trigger)
                .put("peaks", peaks(analysis.peaks()))
                .putObjects("storageByMonth", Growth.months(analysis, Growth.MONTHS_A_YEAR), EstimateJson::month)
                .build();
    }

    private static Members month(Growth.Month month) {
        return object().put("month", month.number())
                .put("bytes", bytes(month.stored()))
                .put("usd", number(month.storage().usd()));
    }

    private static Json smallerSet(MergeOffer offer) {
        return object().put("indexes", Json.array(offer.model().keptIndexes().indexes(), IndexFileText::json))
                .put("bytesSaved", number(Math.rint(offer.bytesSaved())))
                .put("monthlyUsdSaved", number(offer.usdSaved()))
                .build();
    }

    private static Members collection(Analysis analysis, CollectionEstimate collection) {
        Extent bytes = collection.size().bytes();
        Members members = object().put("path", collection.path().toString())
                .put("documents", number(collection.documents()))
                .put("documentBytes", number(bytes))
                .put("indexEntries", number(collection.indexLoad().entries()))
                .put("indexBytes", number(collection.indexLoad().bytes()))
                .put("assumed", collection.inAll().isGuessed() || bytes.isGuessed())
                .put("daily", operations(object(), collection.daily()))
                .put("monthlyUsd", number(collection.cost().monthlyUsd()));
        Growth.daysUntilFull(analysis, collection.collection()).ifPresent(days -> members.put("daysUntilFull", days));
        return members;
    }

    private static Members pattern(Analysis analysis, PatternEstimate pattern) {
        Cost cost = analysis.cost(pattern);
        List<Extent> counts = Lists.map(List.of(Metric.READS, Metric.WRITES, Metric.DELETES), pattern.perCall()::of);
        Members members = perCall(pattern)
                .put("worst", operations(object(), pattern.worstCall()))
                .put("perDay", number(pattern.perDay()))
                .put("sentBytes", number(pattern.perCall().sentBytes()))
                .put("monthlyUsd", number(cost.monthlyUsd()))
                .put(
                        "assumed",
                        Lists.any(counts, Extent::isGuessed) || pattern.calls().isGuessed())
                .putObjects("guesses", cost.usd().guesses().list(), EstimateJson::guess);
        pattern.writeAmplification().ifPresent(factor -> members.put("writeAmplification", number(factor)));
        return members.putStrings("arithmetic", cost.working());
    }

    /** A pattern's name, and the operations of one call. */
    public static Members perCall(PatternEstimate pattern) {
        return operations(object().put("name", pattern.pattern().name()), pattern.perCall());
    }

    public static Members operations(Members members, Usage usage) {
        return members.put("reads", number(usage.reads()))
                .put("writes", number(usage.writes()))
                .put("deletes", number(usage.deletes()));
    }

    /** With the parts of a place that apply. */
    public static Members place(Members members, Place place) {
        return members.putPresent("collection", place.collection(), path -> Json.of(path.toString()))
                .putPresent("field", place.field(), path -> Json.of(path.toString()))
                .putPresent("pattern", place.pattern(), Json::of);
    }

    private static Json bytes(Extent bytes) {
        return number(Math.rint(bytes.typical()));
    }

    private static Members dollars(Bill bill) {
        Members members = object();
        Stream.of(Bill.Kind.values()).forEach(kind -> members.put(Words.of(kind), number(bill.usd(kind))));
        return members.put("total", number(bill.total()));
    }

    private static List<String> arithmetic(Bill bill) {
        return Lists.map(bill.lines(), Bill.Line::describe);
    }

    private static Members guess(Guess guess) {
        return place(object(), guess.place())
                .put("assumed", guess.assumed())
                .put("input", guess.input().key());
    }

    private static Members edition(Analysis analysis) {
        return object().put("location", analysis.model().database().location())
                .put("monthlyUsd", dollars(analysis.bill()))
                .putStrings("arithmetic", arithmetic(analysis.bill()))
                .putStrings("caveats", analysis.bill().caveats());
    }

    private static Members index(Analysis analysis, IndexPlan.Composite index) {
        Extent size = analysis.storage().of(index.index(), analysis.edition()).bytes();
        return object().put("index", IndexFileText.json(index.index()))
                .putStrings("neededBy", index.neededBy())
                .put("bytes", bytes(size));
    }

    private static Members trigger(Trigger trigger) {
        List<String> events = trigger.events().stream().sorted().map(Words::of).toList();
        return object().put("source", trigger.source().toString())
                .putStrings("events", events)
                .put("job", trigger.job())
                .put("invocationsPerMonth", number(trigger.runsPerDay().typical() * Bill.DAYS));
    }

    private static Members peaks(Peaks peaks) {
        return object().put("peakFactor", number(peaks.factor().typical()))
                .put("skew", number(peaks.skew().typical()))
                .putObjects(
                        "busiestDocuments",
                        peaks.documents(),
                        peak -> object().put("path", peak.collection().toString())
                                .put("writesPerSecond", number(peak.perSecond())))
                .putObjects(
                        "sequential",
                        peaks.sequential(),
                        peak -> object().put("path", peak.collection().toString())
                                .put("field", Objects.toString(peak.field(), FieldPath.DOCUMENT_NAME.toString()))
                                .put("writesPerSecond", number(peak.perSecond())));
    }
}
