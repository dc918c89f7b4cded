package dev.firedraft.analysis.index;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The overrides that fields ask for with {@code indexed} and {@code ttl}. Firestore keys them by collection id, so one
 * is written only where all the collections with that id agree: a wrong TTL deletes data.
 */
record FieldSettings(List<FieldOverride> overrides, List<Finding> findings) {

    private record Declared(CollectionDef collection, FieldPath path, Field field) {
        boolean isExempt() {
            Field inner = field.type() == FieldType.ARRAY ? field.items() : field.values();
            return !field.indexed() || (inner != null && !inner.indexed());
        }

        boolean expires() {
            return field.ttl() && field.type() == FieldType.TIMESTAMP;
        }

        Place place() {
            return Place.of(collection.path(), path);
        }
    }

    static FieldSettings of(Catalog catalog) {
        FieldSettings settings = new FieldSettings(new ArrayList<>(), new ArrayList<>());
        catalog.collections().stream()
                .map(collection -> collection.path().collectionId())
                .distinct()
                .forEach(id -> settings.addGroup(id, catalog.group(id)));
        return settings;
    }

    private void addGroup(String id, List<CollectionDef> group) {

        Map<FieldPath, List<Declared>> byPath = new LinkedHashMap<>();
        for (CollectionDef collection : group) {
            for (PlacedField placed : PlacedField.allOf(collection)) {
                if (!placed.field().isSharded()) {
                    byPath.computeIfAbsent(placed.path(), path -> new ArrayList<>())
                            .add(new Declared(collection, placed.path(), placed.field()));
                }
            }
        }
        List<Declared> expiring = byPath.values().stream()
                .flatMap(same -> same.stream().filter(Declared::expires).limit(1))
                .toList();
        if (expiring.size() > 1) {
            findings.add(FindingType.SHARED_ID_CONFLICT.at(
                    expiring.get(1).place(),
                    id + " has more than one TTL field",
                    "Firestore allows one for each collection id, and both "
                            + expiring.get(0).path() + " and " + expiring.get(1).path()
                            + " are marked. No TTL policy is exported until one is left."));
        }
        byPath.forEach((path, same) -> {
            boolean exempt = agreed(same, Declared::isExempt, "is not indexed");
            boolean expires = agreed(same, Declared::expires, "is the TTL field") && expiring.size() == 1;
            if (exempt || expires) {
                boolean underExempt = byPath.entrySet().stream()
                        .anyMatch(outer ->
                                path.startsWith(outer.getKey()) && Lists.all(outer.getValue(), Declared::isExempt));
                overrides.add(new FieldOverride(
                        id, path, expires ? true : null, underExempt ? List.of() : FieldOverride.AUTOMATIC));
            }
        });
    }

    private boolean agreed(List<Declared> same, Predicate<Declared> setting, String what) {
        Declared with = Lists.first(same, setting).orElse(null);
        Declared other = Lists.first(same, setting.negate()).orElse(null);
        if (with != null && other != null) {
            PathTemplate unlike = other.collection().path();
            findings.add(
                    FindingType.SHARED_ID_CONFLICT.at(
                            with.place(),
                            "Collections named " + unlike.collectionId() + " disagree about " + other.path(),
                            "It " + what + " in " + with.collection().path() + ", unlike in " + unlike
                                    + ". Firestore sets this by collection id, so it is not exported until they agree or one is renamed."));
        }
        return other == null;
    }
}
