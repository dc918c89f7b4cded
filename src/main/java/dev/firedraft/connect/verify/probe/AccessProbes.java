package dev.firedraft.connect.verify.probe;

import dev.firedraft.connect.seed.Composer;
import dev.firedraft.connect.seed.data.Document;
import dev.firedraft.connect.seed.data.DocumentPath;
import dev.firedraft.connect.seed.data.Edit;
import dev.firedraft.connect.seed.data.Search;
import dev.firedraft.connect.seed.data.Write;
import dev.firedraft.connect.verify.meaning.GrantShaper;
import dev.firedraft.connect.verify.meaning.HeldGrants;
import dev.firedraft.connect.verify.stage.Request;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tries each operation as every kind of caller that the collection knows, and as those who just miss a grant. */
record AccessProbes(Scenes scenes) {
    Stream<Probe> all() {
        return Stream.concat(Stream.of(Operation.values()).flatMap(this::of), takeovers());
    }

    private Stream<Probe> of(Operation operation) {
        List<Grant> own = scenes.collection().access().of(operation);
        Stream<Probe> holders = own.stream()
                .flatMap(grant ->
                        attempt(operation, scenes.of(operation, grant)).limit(isSure(operation, grant) ? 1 : 0))
                .filter(probe -> !probe.judgement().forbids());
        Stream<Scene> others = Stream.concat(
                        Stream.of(Scenes.SIGNED_OUT, Scenes.STRANGER), HeldGrants.allOf(scenes.collection()).stream())
                .map(grant -> scenes.of(operation, grant));
        Stream<Scene> nearly = own.stream()
                .flatMap(grant -> HeldGrants.testsOf(grant).stream()
                        .filter(test -> !(test instanceof Grant.Anyone || test instanceof Grant.Custom)
                                && !List.of(test).equals(List.of(Scenes.STRANGER)))
                        .map(test -> scenes.of(operation, grant, test, null)));
        return Stream.concat(
                holders,
                Stream.concat(others, nearly)
                        .flatMap(scene -> attempt(operation, scene))
                        .filter(probe ->
                                probe.judgement().forbids() || probe.judgement().custom()));
    }

    /** Whether a list that the grant allows can be written as a query that rules see through. */
    private boolean isSure(Operation operation, Grant grant) {
        CollectionDef collection = scenes.collection();
        return operation != Operation.LIST
                || (scenes.meaning()
                                        .composer()
                                        .blueprint()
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
    private static Stream<Probe> attempt(Operation operation, Scene scene) {
        DocumentPath path = scene.document().path();
        return switch (operation) {
            case GET -> Stream.of(scene.probe(null, "gets a document", new Request.Get(path)));
            case LIST -> lists(scene);
            case CREATE ->
                Stream.of(scene.probe(null, "creates a document", scene.commit(new Write.Put(scene.sent(), true))));
            case UPDATE ->
                anEdit(scene).map(edit -> scene.probe(null, "updates a document", scene.edit(edit))).stream();
            case DELETE -> Stream.of(scene.probe(null, "deletes a document", scene.commit(new Write.Delete(path))));
        };
    }

    private static Stream<Probe> lists(Scene scene) {
        if (scene.collection().path().isSingleDocument()
                && !scene.collection().access().of(Operation.LIST).isEmpty()) {
            return Stream.empty();
        }
        Search search = scene.search();
        Probe own = scene.probe(null, "lists documents", new Request.Find(search));
        Stream<Probe> wider = Stream.of(scene.probe(
                        null, "lists documents without a filter", new Request.Find(search.withWhere(List.of()))))
                .filter(any -> !search.where().isEmpty());
        Stream<Probe> group = Stream.of(
                        scene.probe(null, "lists the whole collection group", new Request.Find(search.acrossGroup())))
                .filter(any -> scene.collection().path().depth() > 1);
        return Stream.concat(
                Stream.of(own),
                Stream.concat(wider, group).filter(probe -> probe.judgement().forbids()));
    }

    /** One that the scene's grant, or else some grant of the collection, lets through. */
    private static Optional<Edit> anEdit(Scene scene) {
        Document document = scene.document();
        Stream<Edit> named = Stream.concat(
                        Stream.of(scene.grant()), scene.collection().access().of(Operation.UPDATE).stream())
                .flatMap(grant -> HeldGrants.limitsOf(grant).stream())
                .flatMap(List::stream)
                .map(scene.client()::resolve)
                .flatMap(field -> scene.author().change(document, field).stream());
        List<Edit> edits = Stream.concat(
                        named, scene.author().freeChanges(document).limit(2))
                .toList();
        return edits.stream()
                .filter(edit -> !scene.meaning()
                        .of(scene.client(), scene.edit(edit), scene.data())
                        .forbids())
                .findFirst()
                .or(() -> edits.stream().findFirst())
                .or(() -> document.data().entries().keySet().stream()
                        .flatMap(name -> scene.author().change(document, FieldPath.of(name)).stream())
                        .findFirst());
    }

    /** A stranger writes the very thing that a grant tests. */
    private Stream<Probe> takeovers() {
        Scene scene = scenes.of(Operation.UPDATE, Scenes.STRANGER);
        Composer composer = scene.meaning().composer();
        return HeldGrants.testsOn(scenes.collection(), composer.blueprint()).stream()
                .flatMap(test -> {
                    FieldPath field =
                            FieldPath.of(HeldGrants.fieldOf(test).orElseThrow().first());
                    Document taken = new GrantShaper(composer, scene.client())
                            .passing(scenes.collection(), scene.document(), List.of(test), scene.data());
                    return taken.equals(scene.document())
                            ? Stream.empty()
                            : Stream.of(scene.probe(
                                    field,
                                    "rewrites " + field + " to be " + ClientNames.of(test),
                                    scene.edit(Edit.set(field, taken.get(field).orElse(null)))));
                })
                .filter(probe -> probe.judgement().forbids());
    }
}
