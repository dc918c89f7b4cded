package dev.firedraft.files.index;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import java.util.List;

/** Reads {@code indexes} and {@code fieldOverrides}, which an index file and a model file spell alike. */
public enum IndexReader {
    /** An index file belongs to Firebase, which adds keys; an export leaves those where they are. */
    LENIENT,
    /** A model is saved from its records, so a key that they cannot hold would be lost. */
    STRICT;

    private static final List<String> GROUP_KEYS = List.of("collectionGroup", "collectionId");
    private static final List<String> PLAIN_KEYS = List.of("order", "arrayConfig", "mode");
    private static final List<String> MODE_KEYS =
            List.of("order", "arrayConfig", "mode", "vectorConfig", "searchConfig");

    public IndexSet read(Cursor holder) throws FileProblem {
        return new IndexSet(
                holder.get("indexes").list(this::index),
                holder.get("fieldOverrides").list(this::override));
    }

    private CompositeIndex index(Cursor at) throws FileProblem {
        known(at, GROUP_KEYS, "queryScope", "apiScope", "density", "multikey", "unique", "fields");
        return new CompositeIndex(
                at.get(at.oneOf(GROUP_KEYS)).text(),
                scope(at),
                required(at.get("fields")).list(this::field),
                new CompositeIndex.Options(
                        at.get("apiScope").orNull(Cursor::text),
                        at.get("density").orNull(Cursor::text),
                        at.get("multikey").orNull(Cursor::bool),
                        at.get("unique").flag()));
    }

    private IndexField field(Cursor at) throws FileProblem {
        known(at, MODE_KEYS, "fieldPath");
        FieldPath path = FieldPath.parse(at.get("fieldPath").text());
        Cursor mode = at.get(at.oneOf(MODE_KEYS));
        return switch (mode.key()) {
            case "vectorConfig" -> new IndexField(path, vector(mode));
            case "searchConfig" -> new IndexField(path, search(mode));
            default -> new IndexField(path, plain(mode));
        };
    }

    private IndexMode vector(Cursor at) throws FileProblem {
        known(at, List.of(), "dimension", "flat");
        if (!at.get("flat").or(true, flat -> flat.node().isObject())) {
            throw at.get("flat").expected("an object");
        }
        return new IndexMode.Vector(at.get("dimension").whole());
    }

    private static IndexMode search(Cursor at) throws FileProblem {
        if (!at.node().isObject()) {
            throw at.expected("an object");
        }
        return new IndexMode.Search(at.node().toString());
    }

    private static IndexMode.Plain plain(Cursor at) throws FileProblem {
        List<IndexMode.Plain> all = List.of(IndexMode.Plain.values());
        return switch (at.key()) {
            case "order" -> at.choice(List.of(IndexMode.Plain.ASCENDING, IndexMode.Plain.DESCENDING), Enum::name);
            case "arrayConfig" -> at.choice(List.of(IndexMode.Plain.CONTAINS), Enum::name);
            default -> at.choice(all, mode -> mode == IndexMode.Plain.CONTAINS ? "ARRAY_CONTAINS" : mode.name());
        };
    }

    private FieldOverride override(Cursor at) throws FileProblem {
        known(at, GROUP_KEYS, "fieldPath", "ttl", "indexes");
        return new FieldOverride(
                at.get(at.oneOf(GROUP_KEYS)).text(),
                FieldPath.parse(at.get("fieldPath").text()),
                at.get("ttl").orNull(Cursor::bool),
                required(at.get("indexes")).list(this::single));
    }

    private FieldOverride.Single single(Cursor at) throws FileProblem {
        known(at, PLAIN_KEYS, "queryScope");
        return new FieldOverride.Single(scope(at), plain(at.get(at.oneOf(PLAIN_KEYS))));
    }

    private static QueryScope scope(Cursor at) throws FileProblem {
        return at.get("queryScope")
                .or(QueryScope.COLLECTION, scope -> scope.choice(List.of(QueryScope.values()), Enum::name));
    }

    private static Cursor required(Cursor list) throws FileProblem {
        if (!list.isPresent()) {
            throw list.expected("a list");
        }
        return list;
    }

    private void known(Cursor at, List<String> keys, String... more) throws FileProblem {
        if (this == STRICT) {
            at.only(Lists.concat(keys, List.of(more)));
        }
    }
}
