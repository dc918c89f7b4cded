package dev.firedraft.lesson.brief;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether one pattern of a design meets a need. */
final class NeedCheck {
    /** Estimates are products of fractions. */
    private static final double ROUNDING = 0.999;

    private final Analysis design;
    private final DataLocations locations;
    private final Lineage lineage;
    private final Choice choice;
    private final List<StepEstimate> steps;
    private final Need need;

    NeedCheck(Analysis design, DataLocations locations, PatternEstimate pattern, Need need) {
        this.design = design;
        this.locations = locations;
        this.lineage = new Lineage(design);
        this.choice = new Choice(design, pattern);
        this.steps = pattern.steps();
        this.need = need;
    }

    /** The first shortfall, as a sentence. */
    Optional<String> shortfall() {
        return Lists.firstFound(need.data(), name -> shortfall(name));
    }

    private Optional<String> shortfall(DataName name) {
        Optional<Store> store = locations.store(name);
        Optional<Spot> spot = locations.spot(name);
        if (store.isEmpty() || spot.isEmpty()) {
            return Optional.of(need.pattern() + " needs " + name + ", which is no longer stored under that name.");
        }
        double[] supplied = steps.stream()
                .mapToDouble(step -> supplied(step, store.get(), spot.get()))
                .toArray();
        List<Integer> suppliers = IntStream.range(0, supplied.length)
                .filter(at -> supplied[at] > 0)
                .boxed()
                .toList();
        if (suppliers.isEmpty()) {
            return Optional.of(need.pattern() + " no longer " + lack(name) + ".");
        }
        for (DataName by : need.by()) {
            suppliers = Lists.filter(
                    suppliers,
                    at -> locations.spot(by).filter(choice.at(at)::contains).isPresent());
            if (suppliers.isEmpty()) {
                return Optional.of(need.pattern() + " no longer chooses its " + name.store() + " by " + by + ".");
            }
        }
        if (need.paged()
                && suppliers.stream()
                        .noneMatch(at -> steps.get(at).step() instanceof Step.Query query
                                && (query.cursor() || query.offset() != null))) {
            return Optional.of(need.pattern() + " can no longer start at a later page.");
        }
        double items = suppliers.stream().mapToDouble(at -> supplied[at]).sum();
        return items >= (double) need.items() * ROUNDING
                ? Optional.empty()
                : Optional.of(need.pattern() + " needs " + name + " " + Figures.count((double) need.items(), "time")
                        + " a call, and gets to " + Figures.number(items) + ".");
    }

    private String lack(DataName name) {
        return switch (need.kind()) {
            case READS ->
                switch (need.age()) {
                    case ANY -> "reads " + name + ", or a field that is declared as a copy of it";
                    case CURRENT -> "shows " + name + " as it is today";
                    case SNAPSHOT -> "shows " + name + " as it was at the time";
                };
            case TOTALS -> "gets the " + (name.field().isEmpty() ? "number" : "sum") + " of " + name;
            case ADDS -> "adds to " + name;
            case CHANGES -> "changes " + name;
        };
    }

    private double supplied(StepEstimate estimate, Store store, Spot spot) {
        Step step = estimate.step();
        double runs = estimate.runs().typical();
        double documents =
                runs * (step instanceof Step.Query ? estimate.results().typical() : 1);
        return switch (need.kind()) {
            case READS ->
                fetched(step).filter(origin -> origin.spot().equals(spot)).anyMatch(this::isOfAge)
                        ? documents * store.perDocument()
                        : 0;
            case TOTALS ->
                fetched(step).anyMatch(origin -> origin.current() && keepsTotal(origin.spot(), spot))
                        ? documents
                        : worksOutTotal(step, spot, documents >= store.total() * ROUNDING) ? totalsFrom(step, runs) : 0;
            case ADDS, CHANGES -> writes(step, store, spot) ? runs * store.perDocument() : 0;
        };
    }

    private boolean isOfAge(Lineage.Origin origin) {
        return need.age() == Need.Age.ANY || origin.current() == (need.age() == Need.Age.CURRENT);
    }

    /** A document comes whole, but the shards of a counter are read only where {@code uses} leaves them in. */
    private Stream<Lineage.Origin> fetched(Step step) {
        if (!(step instanceof Step.Read read)
                || (read instanceof Step.Query query && !query.aggregate().isEmpty())) {
            return Stream.empty();
        }
        List<FieldPath> uses = read.uses();
        return design.catalog().touchedBy(step).stream()
                .flatMap(collection -> Lineage.spotsOf(collection).stream()
                        .filter(spot -> spot.isDocuments()
                                || uses.isEmpty()
                                || Lists.any(uses, spot.path()::startsWith)
                                || !collection.has(spot.path(), Field::isSharded)))
                .flatMap(spot -> lineage.of(spot).stream());
    }

    private boolean keepsTotal(Spot field, Spot counted) {
        return Lists.any(
                Lists.ofType(design.links().all(), Link.Counter.class),
                counter -> field.equals(new Spot(counter.holder().path(), counter.field()))
                        && counted.collection().equals(counter.source().path())
                        && counted.path().equals(counter.derived().summed().orElse(FieldPath.of())));
    }

    /** One for each run, but documents that an {@code in} filter fetches for several owners give a total for each. */
    private double totalsFrom(Step step, double runs) {
        boolean forSeveral = step instanceof Step.Query query
                && query.aggregate().isEmpty()
                && Clause.comparisons(query.where()).anyMatch(filter -> filter.operator() == Operator.IN);
        return forSeveral ? runs * (double) need.items() : runs;
    }

    private boolean worksOutTotal(Step step, Spot counted, boolean pagesThroughAll) {
        Optional<CollectionDef> holder = Lists.first(
                design.catalog().touchedBy(step),
                collection -> collection.path().equals(counted.collection()));
        if (holder.isEmpty() || !(Choice.isWhole(step) || pagesThroughAll)) {
            return false;
        }
        if (!(step instanceof Step.Query query)) {
            return locations.isEmbedded(counted);
        }
        // A filter that is no link and that the need does not name leaves some of the items out.
        List<Spot> allowed = Lists.found(need.by(), by -> locations.spot(by));
        Predicate<FieldPath> leavesAllIn =
                field -> holder.get().has(field, link -> link.target().isPresent())
                        || allowed.contains(new Spot(counted.collection(), field));
        List<FieldPath> figures =
                Lists.map(query.aggregate(), figure -> requireNonNullElse(figure.field(), FieldPath.of()));
        return Clause.comparisons(query.sent().where())
                        .map(Clause.Compare::field)
                        .allMatch(leavesAllIn)
                && (figures.isEmpty() || figures.contains(counted.path()));
    }

    private boolean writes(Step step, Store store, Spot spot) {
        if (!(step instanceof Step.Write write)
                || write.kind() == Step.WriteKind.DELETE
                || !design.catalog().touchedBy(write).contains(store.collection())) {
            return false;
        }
        boolean adds = need.kind() == Need.Kind.ADDS;
        if (adds && !store.isEmbedded()) {
            return write.kind() != Step.WriteKind.UPDATE;
        }
        return (adds || write.kind() != Step.WriteKind.CREATE)
                && (write.namedFields().isEmpty() || Lists.any(write.namedFields(), spot.path()::overlaps));
    }
}
