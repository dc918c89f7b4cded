package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** How counters and sums follow the documents that they count. */
public record Counters(DocumentSchema schema) {
    /** One counter of one document moves by this much. */
    public record Increment(Link.Counter counter, DocumentPath holder, Datum by) {}

    /** What these changes ask of the counters that one kind of keeper keeps. */
    public List<Increment> incrementsFor(List<Change> changes, Derived.Keeper keeper, Dataset data) {
        record Key(Link.Counter counter, DocumentPath holder) {}
        Map<Key, Datum> steps = new LinkedHashMap<>();
        for (Change change : changes) {
            Optional<CollectionDef> counted = schema.collectionOf(change.path());
            for (Link.Counter counter :
                    counted.map(source -> counting(source, keeper)).orElse(List.of())) {
                BiConsumer<Document, Datum> add = (source, amount) -> Relations.holders(counter, source, data)
                        .forEach(holder -> steps.merge(new Key(counter, holder), amount, Datum::plus));
                Optional.ofNullable(change.before())
                        .ifPresent(gone ->
                                add.accept(gone, Relations.amount(counter, gone).negated()));
                Optional.ofNullable(change.after())
                        .ifPresent(come -> add.accept(come, Relations.amount(counter, come)));
            }
        }
        List<Increment> all = new ArrayList<>();
        steps.forEach((key, by) -> all.add(new Increment(key.counter(), key.holder(), by)));
        return Lists.filter(all, increment -> increment.by().number() != 0);
    }

    public List<Link.Counter> counting(CollectionDef source, Derived.Keeper keeper) {
        return Lists.filter(
                schema.links().to(source, Link.Counter.class),
                counter -> counter.derived().by() == keeper);
    }

    /** A commit as an honest client sends it: with the counters that it has to increment. */
    public List<Write> completed(List<Write> writes, Dataset data) {
        return applied(incrementsFor(Change.allOf(writes, data), Derived.Keeper.CLIENT, data), writes, data);
    }

    /** The writes with these increments among them, in one write to each document. */
    public List<Write> applied(List<Increment> increments, List<Write> writes, Dataset data) {
        List<Write> all = new ArrayList<>(writes);
        Dataset after = data.after(writes);
        for (Increment increment : increments) {
            boolean fixed = increment.counter().holder().path().isSingleDocument();
            if (!after.has(increment.holder()) && (data.has(increment.holder()) || !fixed)) {
                continue;
            }
            Write.Patch step = step(
                    increment.counter().holder(),
                    increment.holder(),
                    increment.counter().field(),
                    increment.by());
            int at = Lists.map(all, Write::path).lastIndexOf(step.path());
            Edit edit = step.edits().get(0);
            if (at < 0) {
                all.add(new Write.Patch(step.path(), step.edits(), !after.has(step.path())));
            } else if (all.get(at) instanceof Write.Patch patch) {
                all.set(at, patch.and(edit));
            } else if (all.get(at) instanceof Write.Put put) {
                all.set(at, new Write.Put(edit.applyTo(put.document()), put.mustBeNew()));
            }
        }
        return all;
    }

    /** An increment of a counter, which for a sharded one goes to its first shard. */
    public static Write.Patch step(CollectionDef collection, DocumentPath holder, FieldPath counter, Datum by) {
        Shards shards = DocumentSchema.shardsOf(collection, counter).orElse(null);
        Edit edit = Edit.increment(shards == null ? counter : FieldPath.of(Shards.FIELD), by);
        return new Write.Patch(
                shards == null ? holder : DocumentSchema.shard(shards, holder, 0), List.of(edit), shards != null);
    }

    /** Whether a client moves it together with the documents that it counts. */
    static boolean isTied(Field field) {
        Derived derived = field.derived();
        return derived != null
                && derived.by() == Derived.Keeper.CLIENT
                && derived.sourcePath().isPresent()
                && !field.immutable()
                && !field.serverOnly();
    }
}
