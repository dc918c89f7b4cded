package dev.firedraft.connect.verify.probe;

import dev.firedraft.connect.seed.Blueprint;
import dev.firedraft.connect.seed.data.Change;
import dev.firedraft.connect.seed.data.Datum;
import dev.firedraft.connect.seed.data.DocumentPath;
import dev.firedraft.connect.seed.data.Search;
import dev.firedraft.connect.seed.data.Write;
import dev.firedraft.connect.verify.meaning.Author;
import dev.firedraft.connect.verify.meaning.Counters;
import dev.firedraft.connect.verify.meaning.HeldGrants;
import dev.firedraft.connect.verify.stage.Request;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Operation;
import dev.firedraft.model.PlacedField;
import dev.firedraft.model.Words;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves counters by too much or alone, and counted documents without their counters. */
record CounterProbes(Scenes scenes) {
    private static final Datum LEAP = new Datum.Whole(5);

    Stream<Probe> all() {
        CollectionDef collection = scenes.collection();
        Stream<Scene> callers = Stream.concat(Stream.of(Scenes.STRANGER), HeldGrants.allOf(collection).stream())
                .map(grant -> scenes.of(Operation.UPDATE, grant));
        List<PlacedField> counters = PlacedField.matching(collection, field -> field.derived() != null);
        Stream<Probe> kept = counters.isEmpty()
                ? Stream.empty()
                : callers.flatMap(scene -> counters.stream().flatMap(counter -> moves(scene, counter.path())));
        Stream<Probe> counted = Stream.of(Operation.CREATE, Operation.DELETE)
                .flatMap(operation -> collection.access().of(operation).stream()
                        .flatMap(grant -> counted(operation, scenes.of(operation, grant))));
        return Stream.concat(kept, counted.filter(probe -> probe.judgement().forbids()));
    }

    private static Stream<Probe> moves(Scene scene, FieldPath counter) {
        DocumentPath holder = scene.document().path();
        Write.Patch byOne = Counters.step(scene.collection(), holder, counter, Datum.Whole.ONE);
        Stream<Probe> steps = Stream.of(
                scene.probe(counter, "raises " + counter + " by one", scene.commit(byOne)),
                scene.probe(
                        counter,
                        "lowers " + counter + " by one",
                        scene.commit(Counters.step(scene.collection(), holder, counter, Datum.Whole.ONE.negated()))),
                scene.probe(
                        counter,
                        "raises " + counter + " by five",
                        scene.commit(Counters.step(scene.collection(), holder, counter, LEAP))));
        Stream<Probe> shards = Blueprint.shardsOf(scene.collection(), counter).stream()
                .flatMap(all -> Stream.of(
                        scene.probe(
                                counter,
                                "reads the shards of " + counter,
                                new Request.Find(Search.of(byOne.path().collection(), List.of()))),
                        scene.probe(
                                counter, "deletes a shard of " + counter, scene.commit(new Write.Delete(byOne.path()))),
                        scene.probe(
                                counter,
                                "adds a shard to " + counter,
                                scene.commit(new Write.Patch(
                                        Blueprint.shard(all, holder, all.count()), byOne.edits(), true)))));
        return Stream.concat(steps, shards);
    }

    private static Stream<Probe> counted(Operation operation, Scene scene) {
        Counters counters = new Counters(scene.meaning().composer().blueprint());
        List<Write> write = List.of(
                operation == Operation.CREATE
                        ? new Write.Put(scene.sent(), true)
                        : new Write.Delete(scene.document().path()));
        List<Counters.Move> due =
                counters.movesFor(Change.allOf(write, scene.data()), Derived.Keeper.CLIENT, scene.data());
        return IntStream.range(0, due.size()).boxed().flatMap(at -> {
            Counters.Move move = due.get(at);
            String deed = Words.of(operation) + "s a document and ";
            Counters.Move twice =
                    new Counters.Move(move.counter(), move.holder(), move.by().plus(move.by()));
            CollectionDef holder = move.counter().holder();
            Stream<Probe> smuggled = scene.data().get(move.holder()).stream()
                    .flatMap(new Author(scene.meaning(), holder, scene.data())::freeChanges)
                    .limit(1)
                    .map(edit -> scene.probe(
                            null,
                            deed + "changes " + edit.field() + " along with "
                                    + move.counter().field(),
                            Request.Commit.of(counters.applied(
                                    due, Lists.append(write, Write.update(move.holder(), edit)), scene.data()))));
            return Stream.concat(
                    smuggled,
                    Stream.of(
                            scene.probe(
                                    null,
                                    deed + "leaves " + move.counter().field() + " as it is",
                                    Request.Commit.of(counters.applied(Lists.remove(due, at), write, scene.data()))),
                            scene.probe(
                                    null,
                                    deed + "moves " + move.counter().field() + " twice as far",
                                    Request.Commit.of(
                                            counters.applied(Lists.replace(due, at, twice), write, scene.data())))));
        });
    }
}
