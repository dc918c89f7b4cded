package dev.firedraft.importer.database;

import com.google.firestore.v1.Document;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.Measured;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.importer.database.sample.DatabaseSample.Instance;
import dev.firedraft.importer.database.sample.DatabaseSample.Kind;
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
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a sample of a database into a model. */
public final class DatabaseImport {
    private static final String SHARDS = "Shards";
    /** A collection of more named documents than this is taken to hold data. */
    private static final int FIXED_DOCUMENTS = 5;

    /** A path of the model, and what was read of it. */
    private record Part(PathTemplate path, Kind kind, List<Document> documents) {}

    private final List<String> notes = new ArrayList<>();
    private final Targets targets = new Targets();
    private final List<Part> parts = new ArrayList<>();
    private final Map<PathTemplate, List<Field>> counters = new HashMap<>();

    private final boolean counted;

    private DatabaseImport(boolean counted) {
        this.counted = counted;
    }

    public static Imported of(DatabaseSample sample, String name, String databaseId) {
        return new DatabaseImport(true)
                .infer(
                        sample,
                        Model.named(name)
                                .withDatabase(database(sample.settings()).withId(databaseId)));
    }

    /** From documents that were met in passing, which say nothing of how many there are. */
    public static List<CollectionDef> collectionsOf(List<Kind> kinds, List<String> notes) {
        DatabaseImport inference = new DatabaseImport(false);
        List<CollectionDef> collections = inference.collections(kinds);
        notes.addAll(Lists.distinct(inference.notes));
        return collections;
    }

    private List<CollectionDef> collections(List<Kind> kinds) {
        kinds.forEach(this::place);
        Comparator<Part> byPath =
                Comparator.comparing(part -> String.join("\0", part.path().segments()));
        return UniqueFields.recovered(Lists.map(Lists.sorted(parts, byPath), this::collection));
    }

    private Imported infer(DatabaseSample sample, Model start) {
        notes.add("Read "
                + Figures.count(Lists.flatMap(sample.kinds(), Kind::documents).size(), "document") + ", with "
                + Figures.number(sample.reads()) + " of " + Figures.count(sample.budget(), "read")
                + " allowed. Sizes and worst cases are those of the sample,"
                + " and a rare field or subcollection may be missing.");
        List<CollectionDef> collections = collections(sample.kinds());
        List<String> unreached = sample.unreached().stream()
                .filter(ids -> Lists.none(ids, DataKeys::looksLikeData))
                .map(ids -> String.join("/…/", ids))
                .toList();
        if (!unreached.isEmpty()) {
            notes.add("The budget ran out before these were read: " + String.join(", ", unreached) + ".");
        }
        if (!sample.listsAbsent()) {
            notes.add("This database does not list documents that do not exist, so collections that lie only"
                    + " beneath such parents are missing.");
        }
        notes.add(
                "Stored documents do not say who may read them, so each new collection is closed to clients until you grant access.");
        return new Imported(start.withCollections(collections), Lists.distinct(notes));
    }

    private static Database database(@Nullable DatabaseSettings settings) {
        if (settings == null) {
            return Database.DEFAULT;
        }
        Database database = Database.DEFAULT.withEdition(settings.edition());
        return settings.location().isEmpty() ? database : database.withLocation(settings.location());
    }

    private void place(Kind kind) {
        String id = kind.ids().get(kind.ids().size() - 1);
        List<String> above = kind.ids().subList(0, kind.ids().size() - 1);
        Optional<PathTemplate> parent = parts.stream()
                .filter(part -> part.kind().ids().equals(above))
                .map(Part::path)
                .filter(path -> Lists.any(kind.names(), found -> path.isPrefixOf(Targets.relative(found))))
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
            counters.computeIfAbsent(parent.get(), path -> new ArrayList<>()).add(counter(id, kind));
            return;
        }
        PathTemplate collection = parent.map(path -> path.child(id)).orElse(new PathTemplate(List.of(id)));
        List<String> fixed = fixedIds(kind);
        String wildcard = Names.unique(Names.idOf(id), "", collection.wildcards()::contains);
        for (String last : fixed.isEmpty() ? List.of("{" + wildcard + "}") : fixed) {
            List<Document> documents = Lists.filter(
                    kind.documents(),
                    one -> fixed.isEmpty() || idOf(one.getName()).equals(last));
            parts.add(new Part(collection.child(last), kind, documents));
            targets.add(kind.ids(), collection.child(last), documentIds(kind));
        }
    }

    private static Field counter(String shardsId, Kind kind) {
        long highest = Collections.max(Lists.append(Lists.map(documentIds(kind), Long::valueOf), 0L));
        long shards = Collections.max(Lists.append(Lists.map(kind.instances(), Instance::count), highest + 1));
        boolean whole = Lists.all(
                kind.documents(), shard -> shard.getFieldsOrThrow(Shards.FIELD).hasIntegerValue());
        String name = shardsId.substring(0, shardsId.length() - SHARDS.length());
        return Field.of(name, whole ? FieldType.INTEGER : FieldType.DOUBLE)
                .withDerived(new Derived(new Derived.Free(), Derived.Keeper.CLIENT, null, shards));
    }

    private static boolean isShards(String id, Kind kind) {
        return id.endsWith(SHARDS)
                && !id.equals(SHARDS)
                && Lists.all(documentIds(kind), shard -> shard.matches("\\d{1,6}"))
                && Lists.all(
                        kind.documents(), shard -> shard.getFieldsMap().keySet().equals(Set.of(Shards.FIELD)));
    }

    /** The same few words under every parent, as in {@code meta/stats}, are names and not data. */
    private static List<String> fixedIds(Kind kind) {
        List<String> ids = documentIds(kind);
        List<String> names = List.copyOf(new TreeSet<>(ids));
        int parents = kind.instances().size();
        boolean fixed = parents > 1
                && names.size() <= FIXED_DOCUMENTS
                && Lists.all(
                        kind.instances(), one -> one.count() == one.documents().size())
                && Lists.all(names, name -> Collections.frequency(ids, name) == parents)
                && Lists.all(names, name -> name.matches("\\p{L}[\\p{L}_-]*") && !DataKeys.looksLikeData(name));
        return fixed ? names : List.of();
    }

    private CollectionDef collection(Part part) {
        PathTemplate path = part.path();
        FieldInference inference = new FieldInference(path, targets, notes);
        List<Field> fields = new ArrayList<>(
                inference.members(path.collectionId(), Lists.map(part.documents(), Document::getFieldsMap)));
        counters.getOrDefault(path, List.of()).stream()
                .filter(counter -> Field.find(fields, counter.name()).isEmpty())
                .forEach(fields::add);
        if (!counted) {
            CollectionDef partly =
                    CollectionDef.at(path).withFields(List.copyOf(fields)).withValidate(inference.isCertain());
            return part.documents().isEmpty() || idScheme(part) instanceof IdScheme.Sequential
                    ? partly
                    : partly.withId(idScheme(part));
        }
        List<Instance> instances = part.kind().instances();
        if (Lists.any(instances, Instance::countIsFloor)) {
            notes.add("Counting " + path.collectionId()
                    + " stopped at the budget, so it has more documents than the model says.");
        }
        int absent = Lists.flatMap(instances, Instance::absent).size();
        if (absent > 0) {
            notes.add("In " + path.collectionId() + ", " + Figures.count(absent, "document")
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
    private static Spread count(Kind kind) {
        LongSummaryStatistics counts = kind.instances().stream()
                .mapToLong(instance -> instance.count() + instance.absent().size())
                .summaryStatistics();
        BigDecimal mean = BigDecimal.valueOf(counts.getAverage() * kind.shareOfParents())
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros();
        Spread typical = Spread.NONE.withTypical(new Amount(mean.toPlainString()));
        long most = counts.getMax();
        return mean.doubleValue() < (double) most ? typical.withWorst(new Spread.Estimate(Amount.of(most))) : typical;
    }

    private IdScheme idScheme(Part part) {
        List<String> ids = documentIds(part.kind());
        Optional<PathTemplate> shared =
                targets.ofIds("", ids, other -> other.depth() < part.path().depth());
        if (shared.isPresent()) {
            return new IdScheme.References(shared.get());
        }
        if (Lists.all(ids, id -> id.matches("\\p{Alnum}{" + StorageSize.AUTO_ID + "}"))) {
            return new IdScheme.Auto();
        }
        if (Lists.all(ids, id -> id.matches("\\p{Alnum}{" + StorageSize.UID + "}"))) {
            return new IdScheme.Uid();
        }
        return Lists.all(ids, id -> id.matches("\\d+"))
                ? new IdScheme.Sequential()
                : new IdScheme.Sized(Measured.spread(ids, StorageSize::utf8));
    }

    private static List<String> documentIds(Kind kind) {
        return Lists.map(kind.names(), DatabaseImport::idOf);
    }

    private static String idOf(String fullName) {
        return fullName.substring(fullName.lastIndexOf('/') + 1);
    }
}
