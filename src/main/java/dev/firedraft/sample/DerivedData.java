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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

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
                data = kept(link, data);
            }
            if (data.differences(before).isEmpty()) {
                break;
            }
        }
        return data;
    }

    private Dataset kept(Link link, Dataset data) {
        DocumentSchema schema = generator.schema();
        List<Document> changed = new ArrayList<>();
        if (link instanceof Link.Copy copy) {
            schema.documentsOf(copy.holder(), data)
                    .forEach(holder -> changed.add(generator.withCopies(copy.holder(), holder, data)));
        } else if (link instanceof Link.Counter counter) {
            Map<DocumentPath, Datum> totals = new HashMap<>();
            for (Document source : schema.documentsOf(counter.source(), data)) {
                Relations.holders(counter, source, data)
                        .forEach(holder -> totals.merge(holder, Relations.amount(counter, source), Datum::plus));
            }
            schema.documentsOf(counter.holder(), data)
                    .forEach(holder -> changed.addAll(holding(
                            counter.holder(),
                            holder,
                            counter.field(),
                            totals.getOrDefault(holder.path(), Datum.Whole.ZERO))));
        } else if (link instanceof Link.Feed feed) {
            Feeds feeds = new Feeds(generator, feed);
            for (Document source : schema.documentsOf(feed.source(), data)) {
                List<Document> audience = feeds.audience(source)
                        .map(search -> search.documentsIn(data))
                        .orElse(List.of());
                feeds.recipients(source, audience).stream()
                        .flatMap(recipient -> data.get(feeds.pathFor(recipient, source)).stream())
                        .forEach(entry -> changed.add(feeds.refreshed(entry, source, data)));
            }
        }
        return data.withAll(changed);
    }

    private Dataset withFreeCounters(CollectionDef collection, Dataset data) {
        Dataset counted = data;
        generator.randomValues().restart("counters of " + collection.path());
        for (PlacedField placed : PlacedField.allOf(collection)) {
            Derived derived = placed.field().derived();
            if (derived != null && derived.source() instanceof Derived.Free) {
                counted = counted.withAll(generator.schema().documentsOf(collection, counted).stream()
                        .flatMap(holder -> holding(
                                collection,
                                holder,
                                placed.path(),
                                new Datum.Whole(generator.randomValues().below(500)))
                                .stream())
                        .toList());
            }
        }
        return counted;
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
        return LongStream.range(0, count)
                .mapToObj(number -> Document.empty(DocumentSchema.shard(shards, holder.path(), number))
                        .with(
                                FieldPath.of(Shards.FIELD),
                                number == 0 ? total.plus(new Datum.Whole(each * (1 - count))) : new Datum.Whole(each)))
                .toList();
    }
}
