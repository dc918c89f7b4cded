package dev.firedraft.analysis.projection;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** How the data grows, by {@code growthPerDay} or else by the patterns' creates and deletes, and the bill with it. */
public final class Growth {
    /** Nothing is said of what is further off than a century. */
    public static final int HORIZON_DAYS = 36_500;

    public static final int MONTHS_A_YEAR = 12;

    /** Storage at the end of a month of 30 days; month 0 is today. */
    public record Month(int number, Extent stored, Bill.Line storage) {}

    private Growth() {}

    /** Only today where triggers never stop, since nothing can be said of tomorrow then. */
    public static List<Month> months(Analysis today, int count) {
        int last = Double.isFinite(today.bill().total()) ? count : 0;
        return IntStream.rangeClosed(0, last)
                .mapToObj(number -> month(today, number))
                .toList();
    }

    private static Month month(Analysis today, int number) {
        int days = number * Bill.DAYS;
        Storage storage = Storage.of(
                today.policy(), today.values().after(days), documentsAfter(today, days), today.indexes()::file);
        Extent stored = storage.bytes(today.edition());
        return new Month(number, stored, today.pricing().storageLine(stored));
    }

    public static boolean grows(List<Month> months) {
        return months.get(months.size() - 1).stored().typical()
                > months.get(0).stored().typical();
    }

    /** The same calls a day, twelve months on. A query without a limit reads more by then, and so does a count. */
    public static Analysis inAYear(Analysis today) {
        int days = MONTHS_A_YEAR * Bill.DAYS;
        return today.after(days, documentsAfter(today, days));
    }

    private static Map<PathTemplate, Extent> documentsAfter(Analysis today, int days) {
        Map<PathTemplate, Extent> grown = new HashMap<>();
        for (CollectionEstimate collection : days == 0 ? List.<CollectionEstimate>of() : today.collections()) {
            addedEachDay(today, collection)
                    .ifPresent(added ->
                            grown.put(collection.path(), collection.inAll().plus(added.times(days))));
        }
        today.schema()
                .markers()
                .ifPresent(markers -> grown.put(markers.path(), today.workload().kept(markers)));
        return grown;
    }

    /**
     * Creates less deletes, those of TTL included, and never less than nothing. Empty where {@code growthPerDay} says
     * it, or where nothing creates a document: such a collection keeps its count for each parent.
     */
    private static Optional<Extent> addedEachDay(Analysis today, CollectionEstimate estimate) {
        CollectionDef collection = estimate.collection();
        List<Charge> creating = Lists.filter(
                today.workload().on(estimate.path()), charge -> charge.change().creates());
        // A set makes a new document where the id is new each time. On a uid or a fixed id it mostly replaces one.
        boolean freshIds = (collection.id() instanceof IdScheme.Auto || collection.id() instanceof IdScheme.Sequential)
                && !collection.path().isSingleDocument()
                && !today.policy().uids().isKeyedByUser(collection.path());
        List<Charge> counted = Lists.filter(creating, charge -> freshIds || charge.change() == Charge.Change.CREATE);
        if (today.values().of(collection.count().growthPerDay()).isPresent()
                || creating.isEmpty()
                || (counted.isEmpty() && collection.path().isSingleDocument())) {
            return Optional.empty();
        }
        String assumed = freshIds ? "each set adds a document" : "no set adds a document";
        Guesses sets = Lists.any(creating, charge -> charge.change() == Charge.Change.SET)
                ? Guesses.of(Place.of(collection.path()), Guess.Input.GROWTH, assumed)
                : Guesses.NONE;
        return Optional.of(Usage.sum(counted, Charge::typical)
                .of(Metric.WRITES)
                .plus(estimate.daily().of(Metric.DELETES).times(-1))
                .atLeast(0)
                .restingOn(sets));
    }

    /** The first day on which a typical document is over 1 MiB: 0 if it is already, and empty if it never is. */
    public static OptionalInt daysUntilFull(Analysis analysis, CollectionDef collection) {
        IntPredicate full =
                day -> analysis.sizesAfter(day).document(collection).bytes().typical() > Limits.DOCUMENT_BYTES;
        if (!full.test(HORIZON_DAYS)) {
            return OptionalInt.empty();
        }
        int fits = -1;
        int over = HORIZON_DAYS;
        while (over - fits > 1) {
            int middle = (fits + over) / 2;
            if (full.test(middle)) {
                over = middle;
            } else {
                fits = middle;
            }
        }
        return OptionalInt.of(over);
    }

    /** {@code 12 days}, {@code about 7 months}, {@code about 3.5 years}. */
    public static String describe(int days) {
        if (days < 60) {
            return Figures.count(days, "day");
        }
        return "about "
                + (days < 730
                        ? Figures.count(Math.rint(days / 30.0), "month")
                        : Figures.count(Math.rint(days / 36.5) / 10, "year"));
    }
}
