package dev.firedraft.lesson.brief;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a design keeps many things of one kind: a collection, an array, or a map whose keys are data.
 *
 * @param total the items in the whole database
 * @param perDocument the items that come with one document: 1 for a collection
 * @param mostPerOwner the most items that belong to one parent, or point at one document, by that collection's id
 */
record Store(
        String name,
        String description,
        CollectionDef collection,
        Spot spot,
        List<Slot> slots,
        double total,
        double perDocument,
        Map<String, Double> mostPerOwner) {

    /** All but the feeds, which only repeat another collection. */
    static List<Store> allOf(Analysis analysis) {
        return Lists.flatMap(
                analysis.catalog().collections(),
                collection -> collection.fanOut() == null ? new StoreFinder(analysis, collection).find() : List.of());
    }

    Optional<Slot> slot(String slotName) {
        return Lists.first(slots, slot -> slot.name().equals(slotName));
    }

    boolean isEmbedded() {
        return !spot.isDocuments();
    }

    /** One named value that each item of a {@link Store} has. */
    record Slot(Spot spot, Field field) {
        String name() {
            return field.name();
        }

        /** Whether it is the app's own data, which no redesign can drop: not a copy, a total or a link. */
        boolean isPlain() {
            return field.copyOf() == null && field.derived() == null && field.references() == null;
        }
    }
}
