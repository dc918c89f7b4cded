package dev.firedraft.refactor.structure.relocate;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.ParentIds;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One collection-group query in the place of one for each parent. The documents get their parents' ids to filter by. */
public record UseGroupQuery(PerParent loop) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Use one collection-group query";
    }

    @Override
    public void check(Usages usages) {
        loop.check(usages);
        CollectionDef collection = loop.collection();
        String id = collection.collectionId();
        require(
                usages.catalog().group(id).size() == 1,
                "A group query would also read the other collections named " + id + ".");
        Predicate<Grant> servesGroup =
                grant -> Grants.mayAdmit(grant, loop.ref().actor()) && !Grants.anyTest(grant, Grants::needsPath);
        require(
                !loop.ref().isClient()
                        || Lists.any(
                                Grants.of(guarded(new ParentIds(usages, collection)), Operation.LIST),
                                grant -> servesGroup.test(Roles.inlined(usages.model(), grant))),
                "The grants to list " + id
                        + " need an id from the path, which the rules of a group query do not have.");
    }

    @Override
    public boolean widensReading(Usages usages) {
        return loop.ref().isClient()
                && Grants.exposesByListing(
                        usages, loop.collection(), loop.collection().access().of(Operation.LIST));
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef collection = loop.collection();
        String id = collection.collectionId();
        ParentIds ids = new ParentIds(usages, collection);
        Notes notes = new Notes();
        notes.note("Add " + String.join(" and ", ids.names().values()) + " to each stored document of " + id + ".");
        CollectionDef changed = ids.addedTo(loop.ref().isClient() ? guarded(ids) : collection);
        Model model = Parts.steps(
                CollectionEdits.put(usages.model(), changed),
                (pattern, step) ->
                        step instanceof Step.Write write && Steps.creates(write) && usages.touches(step, collection)
                                ? ids.stating(write, pattern.actor())
                                : step);
        if (loop.ref().isClient()) {
            Grants.announceListing(usages, collection, changed.access().of(Operation.LIST), id, notes);
        }
        Step.Query merged =
                loop.merged(ids, notes).withScope(QueryScope.COLLECTION_GROUP).withPath(new PathTemplate(List.of(id)));
        return notes.on(Matches.kept(usages.model(), loop.replaced(model, merged, ids)));
    }

    /** An owner in the path, whom the query names, becomes an owner in a field too, and a create must fill it truly. */
    private CollectionDef guarded(ParentIds ids) {
        Map<Grant, Grant> owners = new HashMap<>();
        ids.names().forEach((at, name) -> {
            if (at < loop.position()
                    && ids.idAt(loop.query(), at, Operation.LIST, loop.ref().actor()) instanceof Value.Caller) {
                owners.put(new Grant.Owner(ids.wildcard(at)), Grant.Owner.of(name));
            }
        });
        return Grants.rewrite(loop.collection(), (operation, grant) -> {
            Grant byField = Grants.map(grant, test -> owners.getOrDefault(test, test));
            return switch (operation) {
                case LIST -> Stream.of(grant, byField);
                case CREATE ->
                    Stream.of(Grants.withTests(grant, Lists.union(Grants.tests(grant), Grants.tests(byField))));
                default -> Stream.of(grant);
            };
        });
    }
}
