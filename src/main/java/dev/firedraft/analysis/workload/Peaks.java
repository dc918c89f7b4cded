package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a second at the busiest moment.
 *
 * @param factor the busiest second as a multiple of the day's mean
 * @param skew the share of a collection's writes that go to its busiest document, or to its busiest parent
 */
public record Peaks(Extent factor, Extent skew, List<OnDocument> documents, List<Sequential> sequential) {
    private static final int SECONDS_A_DAY = 86_400;

    /** What one charge of a day adds to the peak on a document. */
    public record Part(Charge charge, double perSecond) {}

    /** Updates of a collection's busiest document. For a sharded counter, of one shard. */
    public record OnDocument(PathTemplate collection, List<Part> parts, String arithmetic, Guesses guesses) {
        public double perSecond() {
            return perSecond(charge -> true);
        }

        public double perSecond(Predicate<Charge> counted) {
            return parts.stream()
                    .filter(part -> counted.test(part.charge()))
                    .mapToDouble(Part::perSecond)
                    .sum();
        }

        public String describe() {
            return "Busiest document of " + collection.collectionId();
        }
    }

    /**
     * Writes to the end of one index: that of an indexed timestamp, or with no field that of sequential ids.
     *
     * @param inComposites the rate that would be left if the field were exempt from single-field indexes
     */
    public record Sequential(
            PathTemplate collection,
            @Nullable FieldPath field,
            double perSecond,
            double inComposites,
            String arithmetic,
            Guesses guesses) {
        public String describe() {
            return field == null
                    ? "Sequential ids of " + collection.collectionId()
                    : "Index on " + collection.collectionId() + "." + field;
        }
    }

    public static Peaks of(Context context, Workload workload) {
        Assumptions stated = context.schema().model().assumptions();
        String times = Figures.number(Defaults.PEAK_FACTOR) + " times the mean at peak";
        String share = Figures.number(Defaults.SKEW * 100) + "% of the writes on the busiest document";
        Extent factor = context.values()
                .of(
                        stated.peakFactor(),
                        Extent.guessed(Defaults.PEAK_FACTOR, Place.MODEL, Guess.Input.PEAK_FACTOR, times));
        Extent skew =
                context.values().of(stated.skew(), Extent.guessed(Defaults.SKEW, Place.MODEL, Guess.Input.SKEW, share));
        Peaks peaks = new Peaks(factor.atLeast(1), skew.atMost(1), new ArrayList<>(), new ArrayList<>());
        for (CollectionDef collection : context.catalog().collections()) {
            PathTemplate path = collection.path();
            peaks.addDocument(path, collection, 1, workload, context.population());
            for (Shards shards : Shards.allOf(collection)) {
                peaks.addDocument(shards.path(), collection, shards.count(), workload, context.population());
            }
            peaks.addSequential(collection, workload.on(path), context);
        }
        peaks.documents.sort(
                Comparator.<OnDocument>comparingDouble(OnDocument::perSecond).reversed());
        peaks.sequential.sort(Comparator.comparingDouble(Sequential::perSecond).reversed());
        return peaks;
    }

    public Guesses guesses() {
        return Guesses.of(documents, OnDocument::guesses).and(Guesses.of(sequential, Sequential::guesses));
    }

    /** The busiest of so many takes the skew, or its even share where that is more. One user cannot make the skew, nor can a write that a document takes once. */
    private Extent busiestOf(Extent count, boolean spread) {
        Extent even = Extent.ONE.per(count);
        return spread || count.typical() <= 1 ? even : even.with(skew, Math::max);
    }

    /** A copy is written as often as the document that it repeats, however many other copies there are. */
    private void addDocument(
            PathTemplate path, CollectionDef holder, long shards, Workload workload, Population population) {
        record Source(PathTemplate written, double share) {}
        List<Part> parts = new ArrayList<>();
        Map<Source, Double> writes = new LinkedHashMap<>();
        Guesses guesses = factor.guesses();
        for (Charge charge : workload.on(path)) {
            if (charge.change().updates() && charge.typical().writes() > 0) {
                Charge.Echo echo = charge.echo();
                Extent share = echo == null
                        ? busiestOf(
                                        population.inAll(holder.path()),
                                        charge.ownerDepth() > 0
                                                || (path.equals(holder.path()) && Move.isOneWay(charge, holder)))
                                .per(Extent.exactly((double) shards))
                        : busiestOf(population.inAll(echo.origin()), echo.byOwner());
                double perDay = charge.typical().writes() / (echo == null ? 1 : echo.copies());
                parts.add(new Part(charge, perSecond(perDay, share.typical())));
                writes.merge(new Source(echo == null ? path : echo.origin(), share.typical()), perDay, Double::sum);
                guesses = guesses.and(share.guesses())
                        .and(charge.typical().of(Metric.WRITES).guesses());
            }
        }
        if (!parts.isEmpty()) {
            StringJoiner arithmetic = new StringJoiner(", plus ");
            writes.forEach((from, perDay) -> arithmetic.add(arithmetic(perDay, from.share())
                    + (from.written().equals(path)
                            ? ""
                            : ", copied from " + from.written().collectionId())));
            documents.add(new OnDocument(path, List.copyOf(parts), arithmetic.toString(), guesses));
        }
    }

    private void addSequential(CollectionDef collection, List<Charge> daily, Context context) {
        if (collection.id() instanceof IdScheme.Sequential) {
            List<Charge> created = Lists.filter(daily, charge -> charge.change().creates());
            Extent oneParent = busiestParent(collection, created, context.population());
            add(collection, null, created, oneParent, 0);
        }
        IndexLoads indexes = context.storage().indexLoads(context.edition());
        for (PlacedField placed : PlacedField.matching(collection, field -> field.type() == FieldType.TIMESTAMP)) {
            List<Charge> moved = Lists.filter(
                    daily, charge -> charge.change().creates() || charge.alters(collection, placed.path()));
            Extent oneParent = busiestParent(collection, moved, context.population());
            ToDoubleFunction<QueryScope> meeting =
                    scope -> scope == QueryScope.COLLECTION_GROUP ? 1 : oneParent.typical();
            DoubleStream singles = indexes.singles(collection, placed.path()).stream()
                    .mapToDouble(single -> meeting.applyAsDouble(single.scope()));
            double composites = indexes.composites(collection).stream()
                    .mapToDouble(index -> meeting.applyAsDouble(index.scope())
                            / ends(index, collection, placed.path(), context.values()))
                    .max()
                    .orElse(0);
            double share = singles.reduce(composites, Math::max);
            if (share > 0) {
                Extent meets = share == 1 ? Extent.ONE : new Extent(share, share, oneParent.guesses());
                add(collection, placed.path(), moved, meets, composites);
            }
        }
    }

    /** The share of these writes that goes under the busiest parent; all of them at the root. */
    private Extent busiestParent(CollectionDef collection, List<Charge> writes, Population population) {
        int depth = collection.path().depth();
        boolean byOwner = Lists.all(writes, charge -> charge.ownerDepth() > 0 && charge.ownerDepth() < depth);
        return depth == 1
                ? Extent.ONE
                : busiestOf(population.inAll(collection.path().atDepth(depth - 1)), byOwner);
    }

    /** How many rising ends a field has in an index: one for each value of the fields before it, without bound where the model does not count those. */
    private static double ends(CompositeIndex index, CollectionDef collection, FieldPath rising, Values values) {
        List<FieldPath> paths = Lists.map(index.fields(), IndexField::path);
        double ends = paths.contains(rising) ? 1 : Double.POSITIVE_INFINITY;
        for (FieldPath before : paths.subList(0, Math.max(0, paths.indexOf(rising)))) {
            OptionalDouble distinct = collection
                    .field(before)
                    .map(field -> Selectivity.statedDistinct(field, values))
                    .orElse(OptionalDouble.empty());
            ends *= Math.max(1, distinct.orElse(Double.POSITIVE_INFINITY));
        }
        return ends;
    }

    private void add(
            CollectionDef collection,
            @Nullable FieldPath field,
            List<Charge> writes,
            Extent share,
            double inComposites) {
        Extent perDay = Usage.sum(writes, Charge::typical).of(Metric.WRITES);
        if (perDay.typical() > 0) {
            double all = perSecond(perDay.typical(), share.typical());
            double left = perSecond(perDay.typical(), inComposites);
            String arithmetic = arithmetic(perDay.typical(), share.typical());
            Guesses guesses = perDay.times(share).times(factor).guesses();
            sequential.add(new Sequential(collection.path(), field, all, left, arithmetic, guesses));
        }
    }

    private double perSecond(double perDay, double share) {
        return perDay / SECONDS_A_DAY * factor.typical() * share;
    }

    private String arithmetic(double perDay, double share) {
        return Figures.count(perDay, "write") + " a day ÷ 86,400 s × " + Figures.number(factor.typical()) + " at peak"
                + (share == 1 ? "" : " × " + Figures.number(share * 100) + "% on the busiest");
    }
}
