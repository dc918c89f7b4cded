package dev.firedraft.diff;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What changed from one design to another, and what that does to cost, sizes, indexes and access. */
public record Comparison(
        Analysis before,
        Analysis after,
        List<AccessChange> access,
        List<Difference> differences,
        List<Widening> examples) {
    public static Comparison of(Analysis before, Analysis after) {
        return new Comparison(
                before,
                after,
                AccessChanges.between(before.policy(), after.policy()),
                Differences.between(before.model(), after.model()),
                List.of());
    }

    /** With a request for each widening where one is found, which takes a search. */
    public Comparison withExamples() {
        return Lists.none(access, AccessChange::gained)
                ? this
                : new Comparison(
                        before,
                        after,
                        access,
                        differences,
                        new RulesComparison(before.policy(), after.policy()).widenings());
    }

    /** Negative when the later design is cheaper. */
    public double usdMore() {
        return Figures.usdMore(after.bill().total(), before.bill().total());
    }

    /** {@code The bill goes from $61.40 to $44.30 a month (−$17.10).} */
    public String headline() {
        long gains = access.stream().filter(AccessChange::gained).count();
        return (usdMore() == 0
                        ? "The bill stays at " + after.bill().shownTotal() + " a month."
                        : "The bill goes from " + before.bill().shownTotal() + " to "
                                + after.bill().shownTotal() + " a month (" + Figures.usdChange(usdMore()) + ").")
                + (gains == 0
                        ? " Nobody gains access."
                        : " Access widens in " + Figures.count((double) gains, "way") + ".");
    }

    /** Only what differs; none for designs that are alike. */
    public List<ComparisonTable> sections() {
        return Stream.of(
                        new ComparisonTable("Access", Lists.map(access, Comparison::accessRow)),
                        new ComparisonTable(
                                "Newly allowed, for example",
                                Lists.map(
                                        examples,
                                        example -> new ComparisonTable.Row(
                                                example.documents().toString(),
                                                "refused",
                                                example.describe(),
                                                "allowed",
                                                ComparisonTable.Trend.WORSE))),
                        new ComparisonTable("The bill", bill()),
                        new ComparisonTable("Access patterns", patterns()),
                        new ComparisonTable(
                                "Structure", rows(difference -> !(difference instanceof Difference.OfPattern))),
                        new ComparisonTable("Document sizes", sizes()),
                        new ComparisonTable("Indexes", presence(indexes(before), indexes(after))),
                        new ComparisonTable("Triggers", presence(triggers(before), triggers(after))),
                        new ComparisonTable(
                                "Steps and calls", rows(difference -> difference instanceof Difference.OfPattern)))
                .filter(section -> !section.rows().isEmpty())
                .toList();
    }

    private List<ComparisonTable.Row> rows(Predicate<Difference> wanted) {
        return Lists.flatMap(Lists.filter(differences, wanted), DifferenceRows::of);
    }

    public List<Pair<PatternEstimate>> patternPairs() {
        return Pair.of(
                before.patterns(),
                after.patterns(),
                pattern -> pattern.pattern().name());
    }

    private static ComparisonTable.Row accessRow(AccessChange change) {
        String place = change.collection() == null
                ? "The database"
                : change.collection().toString();
        return change.gained()
                ? new ComparisonTable.Row(
                        place, ComparisonTable.Row.ABSENT, change.what(), "gained", ComparisonTable.Trend.WORSE)
                : ComparisonTable.Row.of(place, change.what(), ComparisonTable.Row.ABSENT, "lost");
    }

    private List<ComparisonTable.Row> bill() {
        Bill then = before.bill();
        Bill now = after.bill();
        List<ComparisonTable.Row> rows = Stream.of(Bill.Kind.values())
                .filter(kind -> then.usd(kind) != now.usd(kind))
                .map(kind -> ComparisonTable.Row.ofCost(
                        kind.label(),
                        then.shown(kind),
                        now.shown(kind),
                        Figures.usdMore(now.usd(kind), then.usd(kind))))
                .toList();
        return rows.isEmpty()
                ? rows
                : Lists.append(
                        rows, ComparisonTable.Row.ofCost("Total", then.shownTotal(), now.shownTotal(), usdMore()));
    }

    private List<ComparisonTable.Row> patterns() {
        List<ComparisonTable.Row> rows = new ArrayList<>();
        for (Pair<PatternEstimate> pair : patternPairs()) {
            double then = pair.before() == null ? 0 : before.cost(pair.before()).monthlyUsd();
            double now = pair.after() == null ? 0 : after.cost(pair.after()).monthlyUsd();
            Function<PatternEstimate, String> text = pattern ->
                    pattern.perCall().describe() + " × " + pattern.calls().shown(Figures::compact) + " a day";
            ComparisonTable.Row row = ComparisonTable.Row.ofCost(
                    pair.any().pattern().name(),
                    pair.show(text, true),
                    pair.show(text, false),
                    Figures.usdMore(now, then));
            if (!row.change().isEmpty()) {
                rows.add(row);
            } else if (pair.before() == null
                    || pair.after() == null
                    || !row.before().equals(row.after())
                    || !pair.before().pattern().equals(pair.after().pattern())) {
                rows.add(ComparisonTable.Row.of(row.name(), row.before(), row.after(), pair.change()));
            }
        }
        return rows;
    }

    private List<ComparisonTable.Row> sizes() {
        Function<CollectionEstimate, String> text =
                collection -> collection.size().bytes().asBytes();
        return Pair.of(
                        before.collections(),
                        after.collections(),
                        collection -> collection.path().shape())
                .stream()
                .filter(pair -> !pair.show(text, true).equals(pair.show(text, false)))
                .map(pair -> {
                    double more =
                            pair.rise(collection -> collection.size().bytes().typical());
                    String change = pair.change().equals("changed") && Math.rint(more) != 0
                            ? (more < 0 ? "−" : "+") + Figures.bytes(Math.abs(more))
                            : pair.change();
                    return ComparisonTable.Row.of(
                            pair.any().path().toString(), pair.show(text, true), pair.show(text, false), change);
                })
                .toList();
    }

    /** A name, and what is said of it where it is present. */
    private record Item(String name, String state) {}

    private static List<Item> indexes(Analysis analysis) {
        IndexSet file = analysis.indexes().file();
        return Stream.concat(
                        file.indexes().stream()
                                .map(index ->
                                        new Item(index.withoutImpliedName().describe(), "indexed")),
                        file.overrides().stream()
                                .map(override ->
                                        new Item(override.collectionGroup() + "." + override.field(), state(override))))
                .toList();
    }

    private static String state(FieldOverride override) {
        String indexes = Lists.join(
                override.indexes(),
                single -> (single.scope() == QueryScope.COLLECTION_GROUP ? "group " : "") + Words.of(single.mode()),
                ", ");
        return (Boolean.TRUE.equals(override.ttl()) ? "TTL, " : "") + (indexes.isEmpty() ? "not indexed" : indexes);
    }

    private static List<Item> triggers(Analysis analysis) {
        return Lists.map(analysis.workload().triggers(), trigger -> new Item(trigger.describe(), "needed"));
    }

    private static List<ComparisonTable.Row> presence(List<Item> then, List<Item> now) {
        return Pair.of(then, now, Item::name).stream()
                .filter(Pair::differs)
                .map(pair -> pair.row(pair.any().name(), Item::state))
                .toList();
    }
}
