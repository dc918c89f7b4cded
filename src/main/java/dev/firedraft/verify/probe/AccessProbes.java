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
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.HonestWriter;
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
        List<Grant> own = fixtures.collection().access().of(operation);
        Stream<Probe> holders = own.stream()
                .flatMap(grant ->
                        attempt(operation, fixtures.of(operation, grant)).limit(isSure(operation, grant) ? 1 : 0))
                .filter(probe -> !probe.isForbidden());
        Stream<Fixture> others = Stream.concat(
                        Stream.of(Fixtures.SIGNED_OUT, Fixtures.STRANGER),
                        HeldGrants.allOf(fixtures.collection()).stream())
                .map(grant -> fixtures.of(operation, grant));
        Stream<Fixture> nearly = own.stream()
                .flatMap(grant -> HeldGrants.testsOf(grant).stream()
                        .filter(test -> !(test instanceof Grant.Anyone || test instanceof Grant.Custom)
                                && !List.of(test).equals(List.of(Fixtures.STRANGER)))
                        .map(test -> fixtures.of(operation, grant, test, null)));
        return Stream.concat(
                holders,
                Stream.concat(others, nearly)
                        .flatMap(fixture -> attempt(operation, fixture))
                        .filter(probe ->
                                probe.isForbidden() || probe.expectation().custom()));
    }

    /** Whether a list that the grant allows can be written as a query that rules see through. */
    private boolean isSure(Operation operation, Grant grant) {
        CollectionDef collection = fixtures.collection();
        Step.Query query = Step.Query.of(collection.path().collection());
        List<Field> lists = Lists.found(
                Lists.ofType(HeldGrants.testsOf(grant), Grant.Member.class),
                member -> collection.field(member.field()));
        return operation != Operation.LIST
                || (fixtures.oracle().schema().catalog().queriedBy(query).size() == 1
                        && Lists.none(lists, field -> field.type() == FieldType.MAP));
    }

    /** The plain request first. */
    private static Stream<Probe> attempt(Operation operation, Fixture fixture) {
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
        List<Grant> grants = Lists.insert(fixture.collection().access().of(Operation.UPDATE), 0, fixture.grant());
        List<FieldPath> named = Lists.flatMap(Lists.flatMap(grants, HeldGrants::limitsOf), fields -> fields);
        List<Edit> edits = Lists.concat(
                Lists.found(
                        named, field -> author.change(document, fixture.client().resolve(field))),
                author.freeChanges(document).limit(2).toList());
        List<String> stored = List.copyOf(document.data().entries().keySet());
        return Lists.first(edits, fixture::allows)
                .or(() -> edits.stream().findFirst())
                .or(() -> Lists.firstFound(stored, name -> author.change(document, FieldPath.of(name))));
    }

    /** A stranger writes the very thing that a grant tests. */
    private Stream<Probe> takeovers() {
        Fixture fixture = fixtures.of(Operation.UPDATE, Fixtures.STRANGER);

        return HeldGrants.testsOn(fixture.collection(), fixture.oracle().schema()).stream()
                .flatMap(test -> takeover(fixture, test))
                .filter(Probe::isForbidden);
    }

    private static Stream<Probe> takeover(Fixture fixture, Grant test) {
        FieldPath field = FieldPath.of(test.testedField().orElseThrow().first());
        Document taken = new GrantShaper(fixture.oracle().generator(), fixture.client())
                .passing(fixture.collection(), fixture.document(), List.of(test), fixture.data());
        Request edit = fixture.edit(Edit.set(field, taken.get(field).orElse(null)));
        String action = "rewrites " + field + " to be " + ClientNames.of(test);
        return taken.equals(fixture.document()) ? Stream.empty() : Stream.of(fixture.probe(field, action, edit));
    }
}
