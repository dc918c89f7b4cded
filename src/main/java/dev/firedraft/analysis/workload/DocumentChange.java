package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.analysis.workload.Charge.Change;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * A write of one document.
 *
 * @param fields those that change; empty when any may
 * @param ownerDepth as in {@link Charge}
 */
record DocumentChange(CollectionDef collection, Change change, List<FieldPath> fields, int ownerDepth) {
    DocumentChange(CollectionDef collection, Change change, List<FieldPath> fields) {
        this(collection, change, fields, 0);
    }

    DocumentChange ownedFrom(int depth) {
        return new DocumentChange(collection, change, fields, depth);
    }

    static DocumentChange of(CollectionDef collection, Step.Write write) {
        List<FieldPath> named = write.namedFields();
        return switch (write.kind()) {
            case CREATE -> new DocumentChange(collection, Change.CREATE, List.of());
            case UPDATE -> new DocumentChange(collection, Change.UPDATE, named);
            case SET -> new DocumentChange(collection, Change.SET, List.of());
            case MERGE -> new DocumentChange(collection, named.isEmpty() ? Change.SET : Change.UPDATE, named);
            case DELETE -> new DocumentChange(collection, Change.DELETE, List.of());
        };
    }

    /** Before any copy repeats it. */
    Charge.Echo asOrigin() {
        return new Charge.Echo(collection.path(), 1, ownerDepth > 0);
    }

    boolean names(FieldPath field) {
        return Lists.any(fields, named -> named.startsWith(field) || field.startsWith(named));
    }

    /** Whether a document that existed may now have another value in this field. */
    boolean alters(FieldPath field) {
        if (!change.updates()) {
            return false;
        }
        return fields.isEmpty()
                ? collection.field(field).filter(Field::immutable).isEmpty()
                : names(field);
    }

    boolean raises(FanOut.Event event) {
        return switch (event) {
            case CREATE -> change.creates();
            case UPDATE -> change.updates();
            case DELETE -> change == Change.DELETE;
        };
    }

    /** What so many of these writes cost. On Enterprise a changed index entry is removed and written again. */
    Charge charge(Storage storage, Charge.Cause cause, Extent count, String arithmetic) {
        Extent bytes = storage.documentBytes(collection);
        Extent entryUnits = Extent.ZERO;
        for (CompositeIndex index : storage.enterprise().composites(collection)) {
            boolean moves = Lists.any(index.fields(), field -> !field.isDocumentName() && alters(field.path()));
            IndexLoad load = storage.enterprise().of(collection, index);
            int times = moves ? 2 : change == Change.UPDATE ? 0 : 1;
            Extent each = load.entries().with(load.bytesEach(), Metering::writeUnits);
            entryUnits = entryUnits.plus(each.times(times));
        }
        Extent units = Extent.ONE.with(bytes, Metering::writeUnits).plus(entryUnits);
        Meter meter = Meter.NONE.with(Metric.WRITE_UNITS, units.times(count));
        String entries =
                entryUnits.typical() > 0 ? " + " + Figures.number(entryUnits.typical()) + " for index entries" : "";
        return meter.with(change == Change.DELETE ? Metric.DELETES : Metric.WRITES, count)
                .charge(cause, collection.path(), arithmetic)
                .withUnitArithmetic(arithmetic + ", at ⌈" + Figures.bytes(bytes.typical()) + " ÷ 1 KiB⌉" + entries)
                .withChange(change)
                .withFields(fields)
                .withOwnerDepth(ownerDepth);
    }
}
