package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.oracle.Counters.Increment;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Steps;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Moves counters by too much or alone, and counted documents without their counters. */
record CounterProbes(Fixtures fixtures) {
    Stream<Probe> all() {
        CollectionDef collection = fixtures.collection();
        Stream<Fixture> callers = Stream.concat(
                        Stream.of(Way.STRANGER), fixtures.oracle().ways().allOf(collection).stream())
                .map(way -> fixtures.of(Operation.UPDATE, way));
        List<PlacedField> counters = Lists.filter(
                PlacedField.allOf(collection),
                placed -> placed.field().derived() != null
                        || !new Steps(fixtures.oracle().schema())
                                .stated(collection, placed.path())
                                .isEmpty());
        Stream<Probe> kept = counters.isEmpty()
                ? Stream.empty()
                : callers.flatMap(fixture -> counters.stream().flatMap(counter -> increments(fixture, counter.path())));
        Stream<Probe> counted = Stream.of(Operation.CREATE, Operation.DELETE)
                .flatMap(operation -> fixtures.holders(operation).flatMap(fixture -> counted(operation, fixture)));
        return Stream.concat(kept, counted.filter(Probe::isForbidden));
    }

    private static Stream<Probe> increments(Fixture fixture, FieldPath counter) {
        DocumentPath holder = fixture.document().path();
        LongFunction<Write.Patch> by =
                amount -> Counters.step(fixture.collection(), holder, counter, new Datum.Whole(amount));
        Write.Patch byOne = by.apply(1);
        List<Probe> probes = new ArrayList<>();
        BiConsumer<String, Request> add = (action, request) -> probes.add(fixture.probe(counter, action, request));
        add.accept("raises " + counter + " by one", fixture.commit(byOne));
        add.accept("lowers " + counter + " by one", fixture.commit(by.apply(-1)));
        add.accept("raises " + counter + " by five", fixture.commit(by.apply(5)));
        for (Datum step : new Steps(fixture.oracle().schema()).stated(fixture.collection(), counter)) {
            if (Math.abs(step.number()) != 1) {
                add.accept(
                        "moves " + counter + " by " + step.asId().orElse(Double.toString(step.number())),
                        fixture.commit(Counters.step(fixture.collection(), holder, counter, step)));
            }
        }
        DocumentSchema.shardsOf(fixture.collection(), counter).ifPresent(shards -> {
            Search all = Search.of(byOne.path().collection(), List.of());
            DocumentPath extra = DocumentSchema.shard(shards, holder, shards.count());
            add.accept("reads the shards of " + counter, new Request.Find(all));
            add.accept("deletes a shard of " + counter, fixture.commit(new Write.Delete(byOne.path())));
            add.accept("adds a shard to " + counter, fixture.commit(new Write.Patch(extra, byOne.edits(), true)));
        });
        return probes.stream();
    }

    private static Stream<Probe> counted(Operation operation, Fixture fixture) {
        Counters counters = fixture.oracle().counters();
        Dataset data = fixture.data();
        List<Write> write = List.of(
                operation == Operation.CREATE
                        ? new Write.Put(fixture.sent(), true)
                        : new Write.Delete(fixture.document().path()));
        List<Increment> due = counters.incrementsFor(Change.allOf(write, data), Derived.Keeper.CLIENT, data);
        BiFunction<List<Increment>, List<Write>, Request> commit = (made, writes) -> Request.Commit.of(
                new UniqueValues(counters.schema()).completed(counters.applied(made, writes, data), data));
        List<Probe> probes = new ArrayList<>();
        BiConsumer<String, Request> add = (action, request) ->
                probes.add(fixture.probe(Words.of(operation) + "s a document and " + action, request));
        for (int at = 0; at < due.size(); at++) {
            Increment owed = due.get(at);
            FieldPath counter = owed.counter().field();
            HonestWriter author =
                    new HonestWriter(fixture.oracle(), owed.counter().holder(), data);
            data.get(owed.holder())
                    .flatMap(holder -> author.freeChanges(holder).findFirst())
                    .ifPresent(edit -> add.accept(
                            "changes " + edit.field() + " along with " + counter,
                            commit.apply(due, Lists.append(write, Write.update(owed.holder(), edit)))));
            Increment twice =
                    new Increment(owed.counter(), owed.holder(), owed.by().plus(owed.by()));
            add.accept("leaves " + counter + " as it is", commit.apply(Lists.remove(due, at), write));
            add.accept("moves " + counter + " twice as far", commit.apply(Lists.replace(due, at, twice), write));
        }
        return probes.stream();
    }
}
