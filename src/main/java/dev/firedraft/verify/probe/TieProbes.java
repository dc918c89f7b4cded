package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.sample.Copying;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Breaks what ties a document to its path and to other documents: ids, copies and unique values. */
record TieProbes(Fixtures fixtures) {
    Stream<Probe> all() {
        CollectionDef collection = fixtures.collection();
        List<Copying> copies = fixtures.oracle().checkedCopies(collection);
        List<Probe> probes = new ArrayList<>();
        fixtures.holders(Operation.CREATE).limit(1).forEach(fixture -> probes.addAll(ids(fixture)));
        fixtures.holders(Operation.UPDATE)
                .forEach(fixture -> Lists.distinct(Lists.flatMap(copies, Copying::pointers))
                        .forEach(pointer -> probes.addAll(pointing(fixture, pointer))));
        Claims.allOf(collection).forEach(claims -> probes.addAll(unique(claims)));
        return probes.stream();
    }

    private static List<Probe> ids(Fixture fixture) {
        CollectionDef collection = fixture.collection();
        DocumentGenerator generator = fixture.oracle().generator();
        Document sent = fixture.sent();
        List<Probe> probes = new ArrayList<>();
        for (PlacedField parent : DocumentSchema.parentIds(collection).keySet()) {
            FieldPath at = parent.path();
            sent.get(at)
                    .map(id -> id instanceof Datum.Pointer pointer
                            ? new Datum.Pointer(DocumentPath.in(pointer.path().collection(), "another"))
                            : new Datum.Text("another"))
                    .ifPresent(other -> probes.add(fixture.probe(
                            at,
                            "creates a document with another parent in " + at,
                            fixture.create(generator.settled(collection, sent.with(at, other), fixture.data())))));
        }
        for (FieldPath part :
                Lists.filter(collection.idFields(), at -> sent.get(at).orElse(null) instanceof Datum.Text)) {
            Document joined = sent.with(part, new Datum.Text("a_b"));
            Dataset data = new GrantShaper(generator, fixture.client()).supporting(collection, joined, fixture.data());
            Fixture changed = fixture.with(generator.settled(collection, joined, data), data);
            probes.add(changed.probe(
                    part, "creates a document with an underscore in " + part, changed.create(changed.document())));
        }
        return Lists.filter(probes, Probe::isForbidden);
    }

    /** Where the copies may follow, they must. */
    private static List<Probe> pointing(Fixture fixture, FieldPath pointer) {
        Edit edit = fixture.author()
                .change(fixture.document(), pointer)
                .filter(fixture::allows)
                .orElse(null);
        if (edit == null) {
            return List.of();
        }
        Write stale = new Write.Patch(
                fixture.document().path(),
                Lists.append(Lists.filter(fixture.due(), due -> !due.field().overlaps(pointer)), edit),
                false);
        return List.of(
                fixture.probe(pointer, "changes " + pointer + " with its copies", fixture.edit(edit)),
                fixture.probe(pointer, "changes " + pointer + " without its copies", fixture.commit(stale)));
    }

    private List<Probe> unique(Claims claims) {
        FieldPath at = claims.unique().path();
        List<Probe> probes = new ArrayList<>();
        fixtures.holders(Operation.CREATE).limit(1).forEach(fixture -> {
            probes.addAll(omitting(fixture, claims, "creates a document", fixture.create(fixture.sent())));
            UniqueValues.claimOf(claims, fixture.document()).ifPresent(claim -> {
                Document rival = fixture.document()
                        .at(DocumentPath.in(fixture.document().path().collection(), "another"));
                Fixture taken = fixture.with(
                        fixture.document(),
                        new UniqueValues(fixtures.oracle().schema())
                                .claimed(List.of(rival), fixture.data().with(rival)));
                probes.add(taken.probe(at, "creates a document with a taken " + at, taken.create(taken.sent())));
                probes.addAll(omitting(taken, claims, "takes another's " + at, taken.create(taken.sent())));
                probes.add(fixture.probe(
                        at, "claims a " + at + " that no document has", Request.Commit.of(List.of(Write.set(claim)))));
            });
        });
        fixtures.holders(Operation.UPDATE)
                .forEach(fixture -> fixture.author()
                        .change(fixture.document(), at)
                        .filter(fixture::allows)
                        .ifPresent(edit -> {
                            probes.add(fixture.probe(at, "changes " + at + " with its claims", fixture.edit(edit)));
                            probes.addAll(omitting(fixture, claims, "changes " + at, fixture.edit(edit)));
                        }));
        fixtures.holders(Operation.DELETE)
                .limit(1)
                .forEach(fixture -> probes.addAll(omitting(
                        fixture,
                        claims,
                        "deletes a document",
                        fixture.commit(new Write.Delete(fixture.document().path())))));
        Fixture stranger = fixtures.of(Operation.UPDATE, Way.STRANGER);
        UniqueValues.claimOf(claims, stranger.document()).map(Document::path).ifPresent(claim -> {
            probes.add(stranger.probe(at, "asks whether a " + at + " is taken", new Request.Get(claim)));
            probes.add(stranger.probe(
                    at, "lists the claims of " + at, new Request.Find(Search.of(claim.collection(), List.of()))));
            probes.add(
                    stranger.probe(at, "frees another's " + at, Request.Commit.of(List.of(new Write.Delete(claim)))));
        });
        return probes;
    }

    /** An honest commit, without each of its writes to a claim in turn. */
    private static List<Probe> omitting(Fixture fixture, Claims claims, String action, Request honest) {
        FieldPath at = claims.unique().path();
        List<Write> own = Lists.filter(
                honest.writes(),
                write -> write.path().collectionId().equals(claims.path().collectionId()));
        return Lists.map(
                own,
                left -> fixture.probe(
                        at,
                        action
                                + (left instanceof Write.Delete
                                        ? " and keeps the old claim of "
                                        : " without a claim of ")
                                + at,
                        Request.Commit.of(Lists.filter(honest.writes(), write -> !write.equals(left)))));
    }
}
