package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a get or a query costs beyond its first result: the shards of its totals, and listening. */
final class ReadCharges {
    private ReadCharges() {}

    static List<Shards> shardsUsed(CollectionDef read, List<FieldPath> uses) {
        return Lists.filter(Shards.allOf(read), shards -> shards.isUsedBy(uses));
    }

    static List<Charge> shards(
            Storage storage, List<CollectionDef> read, List<FieldPath> uses, Extent documents, boolean toClient) {
        List<Shards> needed =
                documents.max() > 0 ? Lists.flatMap(read, collection -> shardsUsed(collection, uses)) : List.of();

        return Lists.map(needed, shards -> {
            Extent count = Extent.exactly((double) shards.count());
            Extent bytes = storage.documentBytes(shards.asCollection());
            String arithmetic = Figures.count(count.typical(), "shard") + " of " + shards.counter();
            return Meter.fetching(count, bytes, toClient)
                    .with(Metric.READ_UNITS, count.with(bytes, Metering::scanUnits))
                    .charge(Charge.Cause.SHARDS, shards.path(), arithmetic)
                    .repeated(documents);
        });
    }

    static List<Charge> listening(
            Values values,
            Step.@Nullable Listen listen,
            Extent changes,
            List<Charge> firstLoad,
            Extent documentBytes,
            boolean toClient) {
        if (listen == null) {
            return List.of();
        }
        PathTemplate collection = firstLoad.get(0).collection();

        Extent reconnects = Extent.exactly(values.of(listen.reconnects()).orElse(0));
        List<Charge> charges = new ArrayList<>();
        if (!changes.isSurelyZero()) {
            charges.add(Meter.fetching(changes, documentBytes, toClient)
                    .with(Metric.READ_UNITS, Extent.ZERO)
                    .with(Metric.REALTIME_UNITS, changes.with(documentBytes, Metering::fetchUnits))
                    .charge(Charge.Cause.LISTENER, collection, Figures.count(changes.typical(), "change") + " heard"));
        }
        if (reconnects.max() > 0) {
            Meter load = Meter.sum(firstLoad);
            DoubleFunction<String> again =
                    each -> Figures.count(reconnects.typical(), "reconnect") + " × " + Figures.number(each) + " again";
            charges.add(load.times(reconnects)
                    .charge(
                            Charge.Cause.LISTENER,
                            collection,
                            again.apply(load.typical().reads()))
                    .withUnitArithmetic(again.apply(load.typical().readUnits())));
        }
        return charges;
    }

    /** How often rules decide a read: once a request, and again for every change and reconnect of a listener. */
    static Extent decisions(Values values, Step.@Nullable Listen listen, Extent changes, Extent requests) {
        return listen == null
                ? requests
                : requests.times(1 + values.of(listen.reconnects()).orElse(0)).plus(changes);
    }
}
