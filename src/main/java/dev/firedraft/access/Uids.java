package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.schema.Catalog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Which ids and fields hold a user's uid: those declared so, and those that a grant compares with the caller's. */
public final class Uids {
    private final Catalog catalog;
    private final Set<String> keyedShapes = new HashSet<>();
    private final Map<PathTemplate, Set<FieldPath>> fields = new HashMap<>();

    Uids(Catalog catalog, Function<CollectionDef, List<Condition>> asked) {
        this.catalog = catalog;
        for (CollectionDef collection : catalog.collections()) {
            if (collection.id() instanceof IdScheme.Uid) {
                keyedShapes.add(collection.path().shape());
            }
            asked.apply(collection).forEach(condition -> read(condition.positive(), collection));
        }
    }

    /** Whether the last id of this path is a uid. */
    public boolean isKeyedByUser(PathTemplate document) {
        return keyedShapes.contains(document.shape());
    }

    /** The fields that hold a uid: as a string, as the elements of an array, or as the keys of a map. */
    public Set<FieldPath> fieldsOf(CollectionDef collection) {
        return fields.getOrDefault(collection.path(), Set.of());
    }

    private void read(Condition condition, CollectionDef guarded) {
        if (condition instanceof Condition.OwnsId owns) {
            keyed(guarded.path().atDepth((owns.index() + 1) / 2));
        }
        if (condition instanceof Condition.Sets sets
                && !sets.assignment().value().isLiteral()) {
            holds(guarded, sets.assignment().field());
        }
        Optional<PathTemplate> other = condition.lookup().map(document -> document.template(guarded.path()));
        int caller = condition
                .lookup()
                .map(document -> document.segments().indexOf(new IdTerm.Caller()))
                .orElse(-1);
        other.filter(path -> caller >= 0).ifPresent(path -> keyed(path.atDepth((caller + 1) / 2)));
        if (condition instanceof Condition.OnField test) {
            catalog.document(other.orElse(guarded.path()))
                    .ifPresent(holder -> test.uidField().ifPresent(field -> holds(holder, field)));
        }
    }

    private void holds(CollectionDef collection, FieldPath field) {
        fields.computeIfAbsent(collection.path(), path -> new HashSet<>()).add(field);
        collection.field(field).flatMap(Field::target).ifPresent(this::keyed);
    }

    /** An id that is taken from another collection makes that one's ids uids too. */
    private void keyed(PathTemplate document) {
        Optional<CollectionDef> found = catalog.document(document);
        if (keyedShapes.add(found.map(CollectionDef::path).orElse(document).shape())
                && found.map(CollectionDef::id).orElse(null) instanceof IdScheme.References other) {
            keyed(other.target());
        }
    }
}
