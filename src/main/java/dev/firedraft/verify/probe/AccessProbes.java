package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.project.Request;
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
                .filter(probe -> !probe.judgement().forbids());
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
                                probe.judgement().forbids() || probe.judgement().custom()));
    }

    /** Whether a list that the grant allows can be written as a query that rules see through. */
    private boolean isSure(Operation operation, Grant grant) {
        CollectionDef collection = fixtures.collection();
        return operation != Operation.LIST
                || (fixtures.oracle()
                                        .generator()
                                        .schema()
                                        .catalog()
                                        .queriedBy(
                                                Step.Query.of(collection.path().collection()))
                                        .size()
                                == 1
                        && HeldGrants.testsOf(grant).stream()
                                .noneMatch(test -> test instanceof Grant.Member member
                                        && collection
                                                .field(member.field())
                                                .filter(field -> field.type() == FieldType.MAP)
                                                .isPresent()));
    }

    /** The plain request first. */
    private static Stream<Probe> attempt(Operation operation, Fixture fixture) {
        DocumentPath path = fixture.document().path();
        return switch (operation) {
            case GET -> Stream.of(fixture.probe(null, "gets a document", new Request.Get(path)));
            case LIST -> lists(fixture);
            case CREATE ->
                Stream.of(
                        fixture.probe(null, "creates a document", fixture.commit(new Write.Put(fixture.sent(), true))));
            case UPDATE ->
                anEdit(fixture).map(edit -> fixture.probe(null, "updates a document", fixture.edit(edit))).stream();
            case DELETE -> Stream.of(fixture.probe(null, "deletes a document", fixture.commit(new Write.Delete(path))));
        };
    }

    private static Stream<Probe> lists(Fixture fixture) {
        if (fixture.collection().path().isSingleDocument()
                && !fixture.collection().access().of(Operation.LIST).isEmpty()) {
            return Stream.empty();
        }
        Search search = fixture.search();
        Probe own = fixture.probe(null, "lists documents", new Request.Find(search));
        Stream<Probe> wider = Stream.of(fixture.probe(
                        null, "lists documents without a filter", new Request.Find(search.withWhere(List.of()))))
                .filter(any -> !search.where().isEmpty());
        Stream<Probe> group = Stream.of(
                        fixture.probe(null, "lists the whole collection group", new Request.Find(search.acrossGroup())))
                .filter(any -> fixture.collection().path().depth() > 1);
        return Stream.concat(
                Stream.of(own),
                Stream.concat(wider, group).filter(probe -> probe.judgement().forbids()));
    }

    /** One that the scene's grant, or else some grant of the collection, lets through. */
    private static Optional<Edit> anEdit(Fixture fixture) {
        Document document = fixture.document();
        Stream<Edit> named = Stream.concat(
                        Stream.of(fixture.grant()), fixture.collection().access().of(Operation.UPDATE).stream())
                .flatMap(grant -> HeldGrants.limitsOf(grant).stream())
                .flatMap(List::stream)
                .map(fixture.client()::resolve)
                .flatMap(field -> fixture.author().change(document, field).stream());
        List<Edit> edits = Stream.concat(
                        named, fixture.author().freeChanges(document).limit(2))
                .toList();
        return edits.stream()
                .filter(edit -> !fixture.oracle()
                        .of(fixture.client(), fixture.edit(edit), fixture.data())
                        .forbids())
                .findFirst()
                .or(() -> edits.stream().findFirst())
                .or(() -> document.data().entries().keySet().stream()
                        .flatMap(name -> fixture.author().change(document, FieldPath.of(name)).stream())
                        .findFirst());
    }

    /** A stranger writes the very thing that a grant tests. */
    private Stream<Probe> takeovers() {
        Fixture fixture = fixtures.of(Operation.UPDATE, Fixtures.STRANGER);
        DocumentGenerator generator = fixture.oracle().generator();
        return HeldGrants.testsOn(fixtures.collection(), generator.schema()).stream()
                .flatMap(test -> {
                    FieldPath field =
                            FieldPath.of(test.testedField().orElseThrow().first());
                    Document taken = new GrantShaper(generator, fixture.client())
                            .passing(fixtures.collection(), fixture.document(), List.of(test), fixture.data());
                    return taken.equals(fixture.document())
                            ? Stream.empty()
                            : Stream.of(fixture.probe(
                                    field,
                                    "rewrites " + field + " to be " + ClientNames.of(test),
                                    fixture.edit(
                                            Edit.set(field, taken.get(field).orElse(null)))));
                })
                .filter(probe -> probe.judgement().forbids());
    }
}
