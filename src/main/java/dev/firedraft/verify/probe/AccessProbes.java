package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tries each operation as every kind of caller that the collection knows, and as those who just miss a grant. */
record AccessProbes(Fixtures fixtures) {
    Stream<Probe> all() {
        return Stream.concat(Stream.of(Operation.values()).flatMap(this::of), takeovers());
    }

    private Stream<Probe> of(Operation operation) {
        // The refusals of a create or a move mean something only beside one that gets through.
        Stream<Probe> holders = fixtures.holders(operation)
                .flatMap(fixture -> attempt(operation, fixture)
                        .limit(isSure(operation, fixture.way()) ? 1 : 0)
                        .map(probe -> (operation == Operation.CREATE
                                                && fixture.collection().fanOut() == null)
                                        || !fixture.way().sets().isEmpty()
                                ? honestUnlessCustom(probe, fixture)
                                : probe))
                .filter(probe -> probe.honest() || !probe.isForbidden());
        Stream<Fixture> others = Stream.concat(
                        Stream.of(Way.SIGNED_OUT, Way.STRANGER),
                        fixtures.oracle().ways().allOf(fixtures.collection()).stream())
                .map(way -> fixtures.of(operation, way));
        Stream<Fixture> nearly = fixtures.ways(operation).stream()
                .filter(way -> !way.demands().equals(Way.STRANGER.demands())
                        || !way.sets().isEmpty())
                .flatMap(way -> way.demands().stream()
                        .filter(demand -> !demand.isCustom())
                        .flatMap(demand ->
                                Miss.allOf(demand, fixtures.oracle().ways().subjectOf(demand, fixtures.collection()))
                                        .stream())
                        .map(miss -> fixtures.of(operation, way, miss, null)));
        return Stream.concat(
                holders,
                Stream.concat(others, nearly)
                        .flatMap(fixture -> attempt(operation, fixture))
                        .filter(probe ->
                                probe.isForbidden() || probe.expectation().custom()));
    }

    /** Whether a list that the grant allows can be written as a query that rules see through. */
    boolean isSure(Operation operation, Way way) {
        CollectionDef collection = fixtures.collection();
        Step.Query query = Step.Query.of(collection.path().collection());
        List<Field> lists = Lists.found(
                Lists.ofType(Lists.map(way.demands(), Demand::test), Grant.Member.class),
                member -> collection.field(member.field()));
        return operation != Operation.LIST
                || (fixtures.oracle().schema().catalog().queriedBy(query).size() == 1
                        && Lists.none(lists, field -> field.type() == FieldType.MAP));
    }

    /** The plain request first. */
    static Stream<Probe> attempt(Operation operation, Fixture fixture) {
        DocumentPath path = fixture.document().path();
        return switch (operation) {
            case GET -> Stream.of(fixture.probe("gets a document", new Request.Get(path)));
            case LIST -> lists(fixture);
            case CREATE -> Stream.of(fixture.probe("creates a document", fixture.create(fixture.sent())));
            case UPDATE ->
                anEdit(fixture).map(edit -> fixture.probe("updates a document", fixture.edit(edit))).stream();
            case DELETE -> Stream.of(fixture.probe("deletes a document", fixture.commit(new Write.Delete(path))));
        };
    }

    private static Stream<Probe> lists(Fixture fixture) {
        if (fixture.collection().path().isSingleDocument()
                && !fixture.collection().access().of(Operation.LIST).isEmpty()) {
            return Stream.empty();
        }
        Search search = fixture.search();
        Probe own = fixture.probe("lists documents", new Request.Find(search));
        List<Probe> wider = new ArrayList<>();
        if (!search.where().isEmpty()) {
            wider.add(fixture.probe("lists documents without a filter", new Request.Find(search.withWhere(List.of()))));
        }
        if (fixture.collection().path().depth() > 1) {
            wider.add(fixture.probe("lists the whole collection group", new Request.Find(search.acrossGroup())));
        }
        return Stream.concat(Stream.of(own), wider.stream().filter(Probe::isForbidden));
    }

    /** One that the fixture's grant, or else some grant of the collection, lets through. */
    private static Optional<Edit> anEdit(Fixture fixture) {
        Document document = fixture.document();
        HonestWriter author = fixture.author();
        List<FieldPath> named = Lists.map(
                Lists.flatMap(
                        Lists.insert(
                                fixture.oracle().ways().of(fixture.collection(), Operation.UPDATE), 0, fixture.way()),
                        Way::named),
                fixture.client()::resolve);
        List<Edit> steps = Lists.flatMap(
                named,
                field -> Lists.map(
                        fixture.oracle().locks().stepsOf(fixture.collection(), fixture.way(), fixture.client(), field),
                        step -> Edit.increment(field, step)));
        List<Edit> edits = Stream.of(
                        fixture.due(),
                        steps,
                        Lists.found(Lists.distinct(named), field -> author.change(document, field)),
                        author.freeChanges(document).limit(2).toList())
                .flatMap(List::stream)
                .toList();
        List<String> stored = List.copyOf(document.data().entries().keySet());
        return Lists.first(edits, fixture::allows)
                .or(() -> edits.stream().findFirst())
                .or(() -> Lists.firstFound(stored, name -> author.change(document, FieldPath.of(name))));
    }

    /** A stranger writes the very thing that a grant tests. */
    private Stream<Probe> takeovers() {
        Fixture fixture = fixtures.of(Operation.UPDATE, Way.STRANGER);
        return fixture.oracle().ways().testsOn(fixture.collection()).stream()
                .flatMap(test -> takeover(fixture, test))
                .filter(Probe::isForbidden);
    }

    private static Stream<Probe> takeover(Fixture fixture, Grant test) {
        FieldPath field = FieldPath.of(test.testedField().orElseThrow().first());
        Document taken = new GrantShaper(fixture.oracle().generator(), fixture.client())
                .passing(fixture.collection(), fixture.document(), List.of(Demand.of(test)), fixture.data());
        Request edit = fixture.edit(Edit.set(field, taken.get(field).orElse(null)));
        String action = "rewrites " + field + " to be " + ClientNames.of(test);
        return taken.equals(fixture.document()) ? Stream.empty() : Stream.of(fixture.probe(field, action, edit));
    }

    /** The made-up caller of a custom grant may fail it for good reason. {@link WrittenProbes} looks for one who passes. */
    private static Probe honestUnlessCustom(Probe probe, Fixture fixture) {
        return fixture.way().isCustom() ? probe : probe.asHonest();
    }
}
