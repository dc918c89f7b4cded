package dev.firedraft.importer.database;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.firestore.v1.Document;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.Measured;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Database;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a sample of a database into a model. */
public final class DatabaseImport {
    private static final String SHARDS = "Shards";
    /** A collection of more named documents than this is taken to hold data. */
    private static final int FIXED_DOCUMENTS = 5;

    /** A path of the model, and what was read of it. */
    private record Part(PathTemplate path, DatabaseSample.Kind kind, List<Document> documents) {}

    private final List<String> notes = new ArrayList<>();
    private final Targets targets = new Targets();
    private final List<Part> parts = new ArrayList<>();
    private final Map<PathTemplate, List<Field>> counters = new HashMap<>();

    private DatabaseImport() {}

    public static Imported of(DatabaseSample sample, String name, String databaseId) {
        DatabaseImport inference = new DatabaseImport();
        inference.notes.add("Read "
                + Figures.count(
                        sample.kinds().stream()
                                .mapToInt(kind -> kind.documents().size())
                                .sum(),
                        "document") + ", with "
                + Figures.number(sample.reads()) + " of " + Figures.count(sample.budget(), "read")
                + " allowed. Sizes and worst cases are those of the sample,"
                + " and a rare field or subcollection may be missing.");
        sample.kinds().forEach(inference::place);
        List<CollectionDef> collections = inference.parts.stream()
                .sorted(Comparator.comparing(
                        part -> String.join("\0", part.path().segments())))
                .map(inference::collection)
                .toList();
        List<String> unreached = sample.unreached().stream()
                .filter(ids -> ids.stream().noneMatch(DataKeys::looksLikeData))
                .map(ids -> String.join("/…/", ids))
                .toList();
        if (!unreached.isEmpty()) {
            inference.notes.add("The budget ran out before these were read: " + String.join(", ", unreached) + ".");
        }
        if (!sample.listsAbsent()) {
            inference.notes.add("This database does not list documents that do not exist, so collections that lie only"
                    + " beneath such parents are missing.");
        }
        inference.notes.add(
                "Stored documents do not say who may read them, so each new collection is closed to clients until you grant access.");
        Model model = Model.named(name)
                .withDatabase(database(sample.settings()).withId(databaseId))
                .withCollections(collections);
        return new Imported(model, inference.notes.stream().distinct().toList());
    }

    private static Database database(@Nullable DatabaseSettings settings) {
        if (settings == null) {
            return Database.DEFAULT;
        }
        Database database = Database.DEFAULT.withEdition(settings.edition());
        return settings.location().isEmpty() ? database : database.withLocation(settings.location());
    }

    private void place(DatabaseSample.Kind kind) {
        String id = kind.ids().get(kind.ids().size() - 1);
        List<String> above = kind.ids().subList(0, kind.ids().size() - 1);
        Optional<PathTemplate> parent = parts.stream()
                .filter(part -> part.kind().ids().equals(above))
                .map(Part::path)
                .filter(path -> names(kind).anyMatch(found -> path.isPrefixOf(Targets.relative(found))))
                .findFirst();
        if (parent.isEmpty() && !above.isEmpty()) {
            return;
        }
        if (DataKeys.looksLikeData(id)) {
            notes.add("Some collections " + parent.map(path -> "under " + path).orElse("at the root")
                    + " have ids that look like data, and are left out.");
            return;
        }
        if (parent.isPresent() && isShards(id, kind)) {
            long shards = names(kind)
                            .mapToLong(name -> Long.parseLong(idOf(name)))
                            .max()
                            .orElse(0)
                    + 1;
            boolean whole = kind.documents().stream()
                    .allMatch(shard -> shard.getFieldsOrThrow(Shards.FIELD).hasIntegerValue());
            counters.computeIfAbsent(parent.get(), path -> new ArrayList<>())
                    .add(Field.of(
                                    id.substring(0, id.length() - SHARDS.length()),
                                    whole ? FieldType.INTEGER : FieldType.DOUBLE)
                            .withDerived(new Derived(
                                    new Derived.Free(),
                                    Derived.Keeper.CLIENT,
                                    null,
                                    Math.max(
                                            shards,
                                            kind.instances().stream()
                                                    .mapToLong(DatabaseSample.Instance::count)
                                                    .max()
                                                    .orElse(0)))));
            return;
        }
        PathTemplate collection = parent.map(path -> path.child(id)).orElse(new PathTemplate(List.of(id)));
        List<String> fixed = fixedIds(kind);
        String wildcard = Names.unique(Names.idOf(id), "", collection.wildcards()::contains);
        for (String last : fixed.isEmpty() ? List.of("{" + wildcard + "}") : fixed) {
            List<Document> documents = kind.documents().stream()
                    .filter(document ->
                            fixed.isEmpty() || idOf(document.getName()).equals(last))
                    .toList();
            parts.add(new Part(collection.child(last), kind, documents));
            targets.add(
                    kind.ids(),
                    collection.child(last),
                    names(kind).map(DatabaseImport::idOf).toList());
        }
    }

    private static boolean isShards(String id, DatabaseSample.Kind kind) {
        return id.endsWith(SHARDS)
                && !id.equals(SHARDS)
                && names(kind).allMatch(name -> idOf(name).matches("\\d{1,6}"))
                && kind.documents().stream()
                        .allMatch(shard -> shard.getFieldsMap().keySet().equals(Set.of(Shards.FIELD)));
    }

    /** The same few words under every parent, as in {@code meta/stats}, are names and not data. */
    private static List<String> fixedIds(DatabaseSample.Kind kind) {
        Map<String, Long> occurrences = names(kind).collect(groupingBy(DatabaseImport::idOf, TreeMap::new, counting()));
        int parents = kind.instances().size();
        boolean fixed = parents > 1
                && occurrences.size() <= FIXED_DOCUMENTS
                && kind.instances().stream()
                        .allMatch(instance ->
                                instance.count() == instance.documents().size())
                && occurrences.entrySet().stream()
                        .allMatch(entry -> entry.getValue() == parents
                                && entry.getKey().matches("\\p{L}[\\p{L}_-]*")
                                && !DataKeys.looksLikeData(entry.getKey()));
        return fixed ? List.copyOf(occurrences.keySet()) : List.of();
    }

    private CollectionDef collection(Part part) {
        PathTemplate path = part.path();
        FieldInference inference = new FieldInference(path, targets, notes);
        List<Field> fields = new ArrayList<>(
                inference.members(path.collectionId(), Lists.map(part.documents(), Document::getFieldsMap)));
        counters.getOrDefault(path, List.of()).stream()
                .filter(counter -> Field.find(fields, counter.name()).isEmpty())
                .forEach(fields::add);
        List<DatabaseSample.Instance> instances = part.kind().instances();
        if (instances.stream().anyMatch(DatabaseSample.Instance::countIsFloor)) {
            notes.add("Counting " + path.collectionId()
                    + " stopped at the budget, so it has more documents than the model says.");
        }
        long absent = instances.stream()
                .mapToLong(instance -> instance.absent().size())
                .sum();
        if (absent > 0) {
            notes.add("In " + path.collectionId() + ", " + Figures.count((double) absent, "document")
                    + " that the sample met " + (absent == 1 ? "does" : "do")
                    + " not exist, though there are collections beneath.");
        }
        CollectionDef collection =
                CollectionDef.at(path).withFields(List.copyOf(fields)).withValidate(inference.isCertain());
        return path.isSingleDocument()
                ? collection
                : collection.withCount(count(part.kind())).withId(idScheme(part));
    }

    /** A parent that does not exist counts, since the documents beneath it are multiplied by this. */
    private static Spread count(DatabaseSample.Kind kind) {
        LongSummaryStatistics counts = kind.instances().stream()
                .mapToLong(instance -> instance.count() + instance.absent().size())
                .summaryStatistics();
        BigDecimal mean = BigDecimal.valueOf(counts.getAverage() * kind.shareOfParents())
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros();
        return new Spread(
                new Amount(mean.toPlainString()),
                mean.doubleValue() < (double) counts.getMax() ? new Spread.Estimate(Amount.of(counts.getMax())) : null,
                null);
    }

    private IdScheme idScheme(Part part) {
        List<String> ids = names(part.kind()).map(DatabaseImport::idOf).toList();
        Optional<PathTemplate> shared =
                targets.ofIds("", ids, other -> other.depth() < part.path().depth());
        if (shared.isPresent()) {
            return new IdScheme.References(shared.get());
        }
        if (ids.stream().allMatch(id -> id.matches("\\p{Alnum}{" + StorageSize.AUTO_ID + "}"))) {
            return new IdScheme.Auto();
        }
        if (ids.stream().allMatch(id -> id.matches("\\p{Alnum}{" + StorageSize.UID + "}"))) {
            return new IdScheme.Uid();
        }
        return ids.stream().allMatch(id -> id.matches("\\d+"))
                ? new IdScheme.Sequential()
                : new IdScheme.Sized(Measured.spread(ids, StorageSize::utf8));
    }

    private static Stream<String> names(DatabaseSample.Kind kind) {
        return kind.instances().stream()
                .flatMap(instance -> Stream.concat(
                        instance.documents().stream().map(Document::getName), instance.absent().stream()));
    }

    private static String idOf(String fullName) {
        return fullName.substring(fullName.lastIndexOf('/') + 1);
    }
}
