package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Brings every copy, counter, sum, shard and feed entry into line with what it is derived from. */
record DerivedData(DocumentGenerator generator) {
    /** A copy of a counter of copies takes a round for each link; one that feeds itself never settles. */
    private static final int ROUNDS = 8;

    private static final int MOST_SHARDS = 10;

    Dataset settle(Dataset raw) {
        Dataset data = raw;
        for (CollectionDef collection : generator.schema().catalog().collections()) {
            data = withFreeCounters(collection, data);
        }
        for (int round = 0; round < ROUNDS; round++) {
            Dataset before = data;
            for (Link link : generator.schema().links().all()) {
                data = data.withAll(kept(link, data));
            }
            for (CollectionDef holder : generator.schema().catalog().collections()) {
                data = withCopies(holder, data);
            }
            if (data.writesTo(before).isEmpty()) {
                break;
            }
        }
        return new UniqueValues(generator.schema()).claimed(data.documents(), data);
    }

    private Dataset withCopies(CollectionDef collection, Dataset data) {
        return generator.copiesIn(collection).isEmpty()
                ? data
                : data.withAll(Lists.map(
                        documents(collection, data),
                        holder -> generator.withCopies(collection, generator.aligned(collection, holder, data), data)));
    }

    /** The documents of a counter's or a feed's holder as they must be. */
    private List<Document> kept(Link link, Dataset data) {
        return link.match(
                reference -> List.of(),
                copy -> List.of(),
                counter -> counted(counter, data),
                feed -> refreshed(new Feeds(generator, feed), data));
    }

    private List<Document> counted(Link.Counter counter, Dataset data) {
        Map<DocumentPath, Datum> totals = new HashMap<>();
        for (Document source : documents(counter.source(), data)) {
            Datum amount = Relations.amount(counter, source);
            Relations.holders(counter, source, data).forEach(holder -> totals.merge(holder, amount, Datum::plus));
        }
        return holding(
                counter.holder(), counter.field(), data, holder -> totals.getOrDefault(holder, Datum.Whole.ZERO));
    }

    private List<Document> refreshed(Feeds feeds, Dataset data) {
        return Lists.flatMap(documents(feeds.feed().source(), data), source -> {
            List<Document> entries = Lists.found(
                    feeds.recipients(source, data), recipient -> data.get(feeds.pathFor(recipient, source)));
            return Lists.map(entries, entry -> feeds.refreshed(entry, source, data));
        });
    }

    private Dataset withFreeCounters(CollectionDef collection, Dataset data) {
        Dataset counted = data;
        generator.randomValues().restart("counters of " + collection.path());
        for (PlacedField placed : PlacedField.allOf(collection)) {
            Derived derived = placed.field().derived();
            if (derived != null && derived.source() instanceof Derived.Free) {
                Function<DocumentPath, Datum> any = holder -> Ranges.within(
                        placed.field(), new Datum.Whole(generator.randomValues().below(500)), generator.randomValues());
                counted = counted.withAll(holding(collection, placed.path(), counted, any));
            }
        }
        return counted;
    }

    private List<Document> documents(CollectionDef collection, Dataset data) {
        return generator.schema().documentsOf(collection, data);
    }

    private List<Document> holding(
            CollectionDef collection, FieldPath counter, Dataset data, Function<DocumentPath, Datum> total) {
        return Lists.flatMap(
                documents(collection, data),
                holder -> holding(collection, holder, counter, total.apply(holder.path())));
    }

    /** The document with its counter at this total, or the shards that add up to it. */
    private static List<Document> holding(CollectionDef collection, Document holder, FieldPath counter, Datum total) {
        Shards shards = DocumentSchema.shardsOf(collection, counter).orElse(null);
        if (shards == null) {
            return DocumentSchema.fieldAt(collection, holder, counter)
                    .filter(field -> field.type().isNumber() && holder.hasRoomFor(counter))
                    .map(field -> List.of(holder.with(counter, Operands.suited(total, field))))
                    .orElse(List.of());
        }
        long count = Math.min(MOST_SHARDS, shards.count());
        long each = (long) total.number() / count;
        List<Document> documents = new ArrayList<>();
        for (long number = 0; number < count; number++) {
            Datum part = number == 0 ? total.plus(new Datum.Whole(each * (1 - count))) : new Datum.Whole(each);
            DocumentPath shard = DocumentSchema.shard(shards, holder.path(), number);
            documents.add(Document.empty(shard).with(FieldPath.of(Shards.FIELD), part));
        }
        return documents;
    }
}
