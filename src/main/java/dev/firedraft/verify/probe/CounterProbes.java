package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves counters by too much or alone, and counted documents without their counters. */
record CounterProbes(Fixtures fixtures) {
    private static final Datum LEAP = new Datum.Whole(5);

    Stream<Probe> all() {
        CollectionDef collection = fixtures.collection();
        Stream<Fixture> callers = Stream.concat(Stream.of(Fixtures.STRANGER), HeldGrants.allOf(collection).stream())
                .map(grant -> fixtures.of(Operation.UPDATE, grant));
        List<PlacedField> counters = PlacedField.matching(collection, field -> field.derived() != null);
        Stream<Probe> kept = counters.isEmpty()
                ? Stream.empty()
                : callers.flatMap(fixture -> counters.stream().flatMap(counter -> moves(fixture, counter.path())));
        Stream<Probe> counted = Stream.of(Operation.CREATE, Operation.DELETE)
                .flatMap(operation -> collection.access().of(operation).stream()
                        .flatMap(grant -> counted(operation, fixtures.of(operation, grant))));
        return Stream.concat(kept, counted.filter(probe -> probe.judgement().forbids()));
    }

    private static Stream<Probe> moves(Fixture fixture, FieldPath counter) {
        DocumentPath holder = fixture.document().path();
        Write.Patch byOne = Counters.step(fixture.collection(), holder, counter, Datum.Whole.ONE);
        Stream<Probe> steps = Stream.of(
                fixture.probe(counter, "raises " + counter + " by one", fixture.commit(byOne)),
                fixture.probe(
                        counter,
                        "lowers " + counter + " by one",
                        fixture.commit(
                                Counters.step(fixture.collection(), holder, counter, Datum.Whole.ONE.negated()))),
                fixture.probe(
                        counter,
                        "raises " + counter + " by five",
                        fixture.commit(Counters.step(fixture.collection(), holder, counter, LEAP))));
        Stream<Probe> shards = DocumentSchema.shardsOf(fixture.collection(), counter).stream()
                .flatMap(all -> Stream.of(
                        fixture.probe(
                                counter,
                                "reads the shards of " + counter,
                                new Request.Find(Search.of(byOne.path().collection(), List.of()))),
                        fixture.probe(
                                counter,
                                "deletes a shard of " + counter,
                                fixture.commit(new Write.Delete(byOne.path()))),
                        fixture.probe(
                                counter,
                                "adds a shard to " + counter,
                                fixture.commit(new Write.Patch(
                                        DocumentSchema.shard(all, holder, all.count()), byOne.edits(), true)))));
        return Stream.concat(steps, shards);
    }

    private static Stream<Probe> counted(Operation operation, Fixture fixture) {
        Counters counters = new Counters(fixture.oracle().generator().schema());
        List<Write> write = List.of(
                operation == Operation.CREATE
                        ? new Write.Put(fixture.sent(), true)
                        : new Write.Delete(fixture.document().path()));
        List<Counters.Move> due =
                counters.movesFor(Change.allOf(write, fixture.data()), Derived.Keeper.CLIENT, fixture.data());
        return IntStream.range(0, due.size()).boxed().flatMap(at -> {
            Counters.Move move = due.get(at);
            String deed = Words.of(operation) + "s a document and ";
            Counters.Move twice =
                    new Counters.Move(move.counter(), move.holder(), move.by().plus(move.by()));
            CollectionDef holder = move.counter().holder();
            Stream<Probe> smuggled = fixture.data().get(move.holder()).stream()
                    .flatMap(new HonestWriter(fixture.oracle(), holder, fixture.data())::freeChanges)
                    .limit(1)
                    .map(edit -> fixture.probe(
                            null,
                            deed + "changes " + edit.field() + " along with "
                                    + move.counter().field(),
                            Request.Commit.of(counters.applied(
                                    due, Lists.append(write, Write.update(move.holder(), edit)), fixture.data()))));
            return Stream.concat(
                    smuggled,
                    Stream.of(
                            fixture.probe(
                                    null,
                                    deed + "leaves " + move.counter().field() + " as it is",
                                    Request.Commit.of(counters.applied(Lists.remove(due, at), write, fixture.data()))),
                            fixture.probe(
                                    null,
                                    deed + "moves " + move.counter().field() + " twice as far",
                                    Request.Commit.of(
                                            counters.applied(Lists.replace(due, at, twice), write, fixture.data())))));
        });
    }
}
