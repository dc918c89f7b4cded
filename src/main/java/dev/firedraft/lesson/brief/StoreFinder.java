package dev.firedraft.lesson.brief;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lesson.brief.Store.Slot;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The stores in one collection: its documents, and each array or map of data in them. */
final class StoreFinder {
    private final Analysis analysis;
    private final Population population;
    private final CollectionDef collection;
    private final List<Store> found = new ArrayList<>();

    StoreFinder(Analysis analysis, CollectionDef collection) {
        this.analysis = analysis;
        this.population = analysis.storage().population();
        this.collection = collection;
    }

    List<Store> find() {
        List<Slot> slots = new ArrayList<>();
        collect(collection.allFields(), FieldPath.of(), 1, slots);
        Map<String, Double> mostPerOwner = mostPerOwner(Lists.map(slots, Slot::field));
        if (collection.id() instanceof IdScheme.References id) {
            mostPerOwner.putIfAbsent(id.target().collectionId(), 0.0);
        }
        collection
                .path()
                .parentDocument()
                .ifPresent(parent -> mostPerOwner.merge(
                        parent.collectionId(), population.perParent(collection).max(), Math::max));
        found.add(
                0,
                new Store(
                        collection.collectionId(),
                        collection.description(),
                        collection,
                        Spot.documents(collection),
                        slots,
                        population.documents(collection),
                        1,
                        mostPerOwner));
        return found;
    }

    private void collect(List<Field> fields, FieldPath above, double perDocument, List<Slot> slots) {
        for (Field field : fields) {
            Spot spot = new Spot(collection.path(), above.child(field.name()));
            Field item = field.type() == FieldType.ARRAY ? field.element() : field.values();
            if (field.copyOf() != null || (item == null && field.fields().isEmpty())) {
                slots.add(new Slot(spot, field));
            } else if (item == null) {
                collect(field.fields(), spot.path(), perDocument, slots);
            } else {
                addEmbedded(spot, field, item, perDocument);
            }
        }
    }

    private void addEmbedded(Spot spot, Field field, Field item, double holders) {
        Extent length = analysis.values().of(field.length(), Extent.exactly(Defaults.LENGTH));
        double perDocument = holders * length.typical();
        List<Slot> slots = new ArrayList<>();
        collect(item.fields(), spot.path(), perDocument, slots);
        Map<String, Double> mostPerOwner = mostPerOwner(Lists.append(Lists.map(slots, Slot::field), field));
        mostPerOwner.merge(collection.collectionId(), length.max(), Math::max);
        found.add(new Store(
                field.name(),
                field.description(),
                collection,
                spot,
                slots,
                population.documents(collection) * perDocument,
                perDocument,
                mostPerOwner));
    }

    private Map<String, Double> mostPerOwner(List<Field> fields) {
        Map<String, Double> mostPerOwner = new TreeMap<>();
        for (Field field : fields) {
            field.target()
                    .flatMap(analysis.catalog()::document)
                    .ifPresent(target -> mostPerOwner.merge(
                            target.collectionId(),
                            population.pointingAtOne(collection, field, target).max(),
                            Math::max));
        }
        return mostPerOwner;
    }
}
