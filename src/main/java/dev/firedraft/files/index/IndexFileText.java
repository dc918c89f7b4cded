package dev.firedraft.files.index;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;

/** Indexes and field overrides in the shape of {@code firestore.indexes.json}. */
public final class IndexFileText {
    private IndexFileText() {}

    /** A whole index file, its entries in the Firebase CLI's order. */
    public static String of(IndexSet set) {
        Json indexes = Json.array(Lists.sorted(set.indexes(), CompositeIndex.FILE_ORDER), IndexFileText::json);
        Json overrides = Json.array(Lists.sorted(set.overrides(), FieldOverride.FILE_ORDER), IndexFileText::json);
        Json file = Json.object()
                .put("indexes", indexes)
                .put("fieldOverrides", overrides)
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
        return mode.match(
                plain -> members.put(plain == IndexMode.Plain.CONTAINS ? "arrayConfig" : "order", plain.name()),
                vector -> members.put("vectorConfig", config(vector)),
                search -> members.put("searchConfig", config(search)));
    }

    private static Json config(IndexMode.Vector vector) {
        Json.Members config = Json.object().put("dimension", Json.of(vector.dimension()));
        return config.put("flat", Json.object().build()).build();
    }

    private static Json config(IndexMode.Search search) {
        try {
            return Json.copyOf(new ObjectMapper().readTree(search.json()));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("A search index's settings must be JSON", e);
        }
    }
}
