package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.PlacedField;
import dev.firedraft.model.link.Shards;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a second at the busiest moment.
 *
 * @param factor the busiest second as a multiple of the day's mean
 * @param skew the share of a collection's writes that go to its busiest document, or to its busiest parent
 */
public record Peaks(double factor, double skew, List<OnDocument> documents, List<Sequential> sequential) {
    private static final int SECONDS_A_DAY = 86_400;

    /** What one charge of a day adds to the peak on a document. */
    public record Part(Charge charge, double perSecond) {}

    /** Updates of a collection's busiest document. For a sharded counter, of one shard. */
    public record OnDocument(PathTemplate collection, List<Part> parts, String arithmetic) {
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
            String arithmetic) {
        public String describe() {
            return field == null
                    ? "Sequential ids of " + collection.collectionId()
                    : "Index on " + collection.collectionId() + "." + field;
        }
    }

    public static Peaks of(Model model, Context context, Workload workload) {
        Values values = context.values();
        Peaks peaks = new Peaks(
                Math.max(1, values.of(model.assumptions().peakFactor()).orElse(Defaults.PEAK_FACTOR)),
                Math.min(1, values.of(model.assumptions().skew()).orElse(Defaults.SKEW)),
                new ArrayList<>(),
                new ArrayList<>());
        Storage storage = context.storage();
        for (CollectionDef collection : context.catalog().collections()) {
            double share = peaks.busiestOf(storage.population().documents(collection));
            peaks.addDocument(collection.path(), workload, share, storage.population());
            Shards.allOf(collection)
                    .forEach(shards -> peaks.addDocument(
                            shards.path(), workload, share / (double) shards.count(), storage.population()));
            peaks.addSequential(
                    collection,
                    workload.on(collection.path()),
                    context,
                    model.database().edition());
        }
        IdentityHashMap<OnDocument, Double> rates = new IdentityHashMap<>();
        peaks.documents.sort(Comparator.<OnDocument>comparingDouble(
                        document -> rates.computeIfAbsent(document, OnDocument::perSecond))
                .reversed());
        peaks.sequential.sort(Comparator.comparingDouble(Sequential::perSecond).reversed());
        return peaks;
    }

    /** The busiest of so many takes the skew, or its even share where that is more. */
    private double busiestOf(double documentCount) {
        return Math.max(skew, 1 / Math.max(1, documentCount));
    }

    /** A copy is written as often as the document that it repeats, however many other copies there are. */
    private void addDocument(PathTemplate path, Workload workload, double share, Population population) {
        record Source(PathTemplate written, double share) {}
        List<Part> parts = new ArrayList<>();
        Map<Source, Double> writes = new LinkedHashMap<>();
        for (Charge charge : workload.on(path)) {
            if (charge.change().updates() && charge.typical().writes() > 0) {
                Charge.Echo echo = charge.echo();
                Source source = echo == null
                        ? new Source(path, share)
                        : new Source(
                                echo.origin(),
                                busiestOf(population.inAll(echo.origin()).typical()));
                double perDay = charge.typical().writes() / (echo == null ? 1 : echo.copies());
                parts.add(new Part(charge, perSecond(perDay, source.share())));
                writes.merge(source, perDay, Double::sum);
            }
        }
        if (!parts.isEmpty()) {
            documents.add(new OnDocument(
                    path,
                    List.copyOf(parts),
                    writes.entrySet().stream()
                            .map(from -> arithmetic(
                                            from.getValue(), from.getKey().share())
                                    + (from.getKey().written().equals(path)
                                            ? ""
                                            : ", copied from "
                                                    + from.getKey().written().collectionId()))
                            .collect(joining(", plus "))));
        }
    }

    private void addSequential(CollectionDef collection, List<Charge> daily, Context context, Edition edition) {
        Storage storage = context.storage();
        double oneParent = collection
                .path()
                .parentDocument()
                .map(parent -> busiestOf(storage.population().inAll(parent).typical()))
                .orElse(1.0);
        if (collection.id() instanceof IdScheme.Sequential) {
            add(collection, null, writes(daily, charge -> charge.change().creates()), oneParent, 0);
        }
        IndexLoads indexes = storage.indexLoads(edition);
        for (PlacedField placed : PlacedField.matching(collection, field -> field.type() == FieldType.TIMESTAMP)) {
            double moved =
                    writes(daily, charge -> charge.change().creates() || charge.alters(collection, placed.path()));
            DoubleStream singles = indexes.singles(collection, placed.path()).stream()
                    .mapToDouble(single -> single.scope() == QueryScope.COLLECTION_GROUP ? 1 : oneParent);
            double composites = indexes.composites(collection).stream()
                    .mapToDouble(index -> (index.scope() == QueryScope.COLLECTION_GROUP ? 1 : oneParent)
                            / ends(index, collection, placed.path(), context.values()))
                    .max()
                    .orElse(0);
            DoubleStream.concat(singles, DoubleStream.of(composites))
                    .filter(share -> share > 0)
                    .max()
                    .ifPresent(share -> add(collection, placed.path(), moved, share, composites));
        }
    }

    /** How many rising ends a field has in an index: one for each value of the fields before it, without bound where the model does not count those. */
    private static double ends(CompositeIndex index, CollectionDef collection, FieldPath rising, Values values) {
        List<FieldPath> paths = Lists.map(index.fields(), IndexField::path);
        return !paths.contains(rising)
                ? Double.POSITIVE_INFINITY
                : paths.subList(0, paths.indexOf(rising)).stream()
                        .mapToDouble(path -> collection
                                .field(path)
                                .map(field -> Math.max(
                                        1,
                                        Selectivity.statedDistinct(field, values)
                                                .orElse(Double.POSITIVE_INFINITY)))
                                .orElse(Double.POSITIVE_INFINITY))
                        .reduce(1, (a, b) -> a * b);
    }

    private void add(
            CollectionDef collection, @Nullable FieldPath field, double perDay, double share, double inComposites) {
        if (perDay > 0) {
            sequential.add(new Sequential(
                    collection.path(),
                    field,
                    perSecond(perDay, share),
                    perSecond(perDay, inComposites),
                    arithmetic(perDay, share)));
        }
    }

    private double perSecond(double perDay, double share) {
        return perDay / SECONDS_A_DAY * factor * share;
    }

    private String arithmetic(double perDay, double share) {
        return Figures.count(perDay, "write") + " a day ÷ 86,400 s × " + Figures.number(factor) + " at peak"
                + (share == 1 ? "" : " × " + Figures.number(share * 100) + "% on the busiest");
    }

    private static double writes(List<Charge> daily, Predicate<Charge> counted) {
        return daily.stream()
                .filter(counted)
                .mapToDouble(charge -> charge.typical().writes())
                .sum();
    }
}
