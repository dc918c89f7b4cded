package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.support.Figures;

/** The Enterprise edition's read units for one query, and how they come about. */
record ReadUnits(Extent count, String arithmetic) {
    static ReadUnits scanning(Extent items, String item, Extent bytesEach) {
        double counted = Math.max(Metering.SCANNED_ITEM_BYTES, bytesEach.typical());
        return new ReadUnits(
                items.with(bytesEach, Metering::scanUnits),
                "⌈" + Figures.count(items.typical(), item) + " × " + Figures.bytes(counted) + " ÷ 4 KiB⌉");
    }

    static ReadUnits fetching(Extent documents, Extent bytesEach) {
        return new ReadUnits(
                documents.with(bytesEach, Metering::fetchUnits),
                Figures.number(documents.typical()) + " × ⌈" + Figures.bytes(bytesEach.typical()) + " ÷ 4 KiB⌉");
    }

    ReadUnits plus(ReadUnits other) {
        return new ReadUnits(count.plus(other.count), arithmetic + " + " + other.arithmetic);
    }

    String describe(String collectionId) {
        return arithmetic + " from " + collectionId + (count.typical() < 1 ? ", one unit at least" : "");
    }
}
