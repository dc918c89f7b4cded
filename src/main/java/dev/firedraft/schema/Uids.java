package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which ids and fields hold a user's uid: those declared so, and those that a grant compares with the caller's. */
public final class Uids {
    private static final String CALLER = "$uid";

    private final Catalog catalog;
    private final Set<String> keyedShapes = new HashSet<>();
    private final Map<PathTemplate, Set<FieldPath>> fields = new HashMap<>();

    Uids(Catalog catalog) {
        this.catalog = catalog;
        for (CollectionDef collection : catalog.collections()) {
            if (collection.id() instanceof IdScheme.Uid) {
                keyedShapes.add(collection.path().shape());
            }
            collection.access().grants().values().forEach(grants -> grants.forEach(grant -> read(grant, collection)));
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

    private void read(Grant whole, CollectionDef guarded) {
        whole.flatten().forEach(grant -> {
            if (grant instanceof Grant.Owner owner && PathTemplate.isWildcard(owner.holder())) {
                keyedAt(guarded.path(), owner.holder());
            } else if (grant instanceof Grant.Owner owner) {
                holds(guarded, FieldPath.parse(owner.holder()));
            } else if (grant instanceof Grant.Member member) {
                holds(guarded, member.field());
            } else if (grant instanceof Grant.FieldEquals equals
                    && equals.field().segments().indexOf(CALLER) > 0) {
                List<String> segments = equals.field().segments();
                holds(guarded, new FieldPath(segments.subList(0, segments.indexOf(CALLER))));
            } else if (grant instanceof Grant.Exists exists) {
                keyedAt(exists.document(), CALLER);
            } else if (grant instanceof Grant.OnDocument other) {
                keyedAt(other.document(), CALLER);
                catalog.document(other.document()).ifPresent(found -> read(other.test(), found));
            }
        });
    }

    private void holds(CollectionDef collection, FieldPath field) {
        fields.computeIfAbsent(collection.path(), path -> new HashSet<>()).add(field);
        collection.field(field).flatMap(Field::target).ifPresent(this::keyed);
    }

    private void keyedAt(PathTemplate path, String segment) {
        int at = path.segments().indexOf(segment);
        if (at >= 0) {
            keyed(new PathTemplate(
                    Lists.map(path.segments().subList(0, at + 1), one -> one.equals(CALLER) ? "{uid}" : one)));
        }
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
