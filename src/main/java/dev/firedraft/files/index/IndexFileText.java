package dev.firedraft.files.index;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;

/** Indexes and field overrides in the shape of {@code firestore.indexes.json}. */
public final class IndexFileText {
    private IndexFileText() {}

    /** A whole index file, its entries in the Firebase CLI's order. */
    public static String of(IndexSet set) {
        Json file = Json.object()
                .put(
                        "indexes",
                        Json.array(
                                set.indexes().stream()
                                        .sorted(CompositeIndex.FILE_ORDER)
                                        .toList(),
                                IndexFileText::json))
                .put(
                        "fieldOverrides",
                        Json.array(
                                set.overrides().stream()
                                        .sorted(FieldOverride.FILE_ORDER)
                                        .toList(),
                                IndexFileText::json))
                .build();
        return JsonLayout.expanded(file) + "\n";
    }

    /** One entry of {@code indexes}, with no final line break. */
    public static String entry(CompositeIndex index) {
        return JsonLayout.expanded(json(index));
    }

    /** One entry of {@code fieldOverrides}, with no final line break. */
    public static String entry(FieldOverride override) {
        return JsonLayout.expanded(json(override));
    }

    public static Json json(CompositeIndex index) {
        return Json.object()
                .put("collectionGroup", index.collectionGroup())
                .put("queryScope", index.scope().name())
                .putPresent("apiScope", index.options().apiScope(), Json::of)
                .putPresent("density", index.options().density(), Json::of)
                .putPresent("multikey", index.options().multikey(), Json::of)
                .putUnless("unique", index.options().unique(), false, Json::of)
                .put("fields", Json.array(index.fields(), IndexFileText::field))
                .build();
    }

    public static Json json(FieldOverride override) {
        return Json.object()
                .put("collectionGroup", override.collectionGroup())
                .put("fieldPath", override.field().canonical())
                .putPresent("ttl", override.ttl(), Json::of)
                .put("indexes", Json.array(override.indexes(), IndexFileText::json))
                .build();
    }

    public static Json json(FieldOverride.Single single) {
        return withMode(Json.object(), single.mode())
                .put("queryScope", single.scope().name())
                .build();
    }

    private static Json field(IndexField field) {
        return withMode(Json.object().put("fieldPath", field.path().canonical()), field.mode())
                .build();
    }

    private static Json.Members withMode(Json.Members members, IndexMode mode) {
        if (mode instanceof IndexMode.Plain plain) {
            return members.put(plain == IndexMode.Plain.CONTAINS ? "arrayConfig" : "order", plain.name());
        }
        if (mode instanceof IndexMode.Vector vector) {
            return members.put(
                    "vectorConfig",
                    Json.object()
                            .put("dimension", Json.of(vector.dimension()))
                            .put("flat", Json.object().build())
                            .build());
        }
        try {
            return members.put(
                    "searchConfig", Json.copyOf(new ObjectMapper().readTree(((IndexMode.Search) mode).json())));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("A search index's settings must be JSON", e);
        }
    }
}
