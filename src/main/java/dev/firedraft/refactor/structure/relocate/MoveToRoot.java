package dev.firedraft.refactor.structure.relocate;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.Roles;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompoundTests;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Makes a subcollection a root collection, whose documents name their former ancestors in fields. */
public record MoveToRoot(PathTemplate collection) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Move " + collection.collectionId() + " to the root";
    }

    @Override
    public void check(Usages usages) {
        CollectionDef moving = usages.collection(collection);
        String id = collection.collectionId();
        require(
                collection.depth() > 1 && !collection.isSingleDocument(),
                id + " is no subcollection of many documents.");
        usages.requireNotInCustomRules(id);
        usages.requireNoOverlap(moving);
        usages.requireNoUnique(moving, field -> true);
        boolean rekeyed = RootRewrite.isRekeyed(moving);
        require(
                !rekeyed || usages.catalog().children(moving).isEmpty(),
                "The ids of " + id + " are unique only under one parent, and it has subcollections.");
        List<String> wildcards =
                (rekeyed ? collection : collection.parentDocument().orElseThrow()).wildcards();
        Set<String> lost = new HashSet<>(Lists.map(wildcards, Wildcards::braced));
        if (rekeyed) {
            usages.requireNotCopiedIntoElements(moving, field -> true);
        }
        for (CollectionDef member : usages.subtree(moving)) {
            String name = member.collectionId();
            require(member.fanOut() == null, "A fan-out fills " + name + ", and finds each recipient's by its path.");
            require(
                    usages.lookups(member).stream()
                            .allMatch(lookup ->
                                    collection.isPrefixOf(lookup.guarded().path()) && !rekeyed),
                    "A grant looks up " + name + " by its path.");
            // The moved documents get fields for the ids that they lose, and those under them can only ask whose they
            // are.
            for (Grant test :
                    member.equals(moving) ? List.<Grant>of() : Lists.flatMap(Roles.statedBy(member), Grants::tests)) {
                require(
                        test instanceof Grant.Owner
                                || Lists.none(
                                        wildcards,
                                        wildcard -> Wildcards.isNeeded(
                                                usages.model(),
                                                test,
                                                new FieldOrWildcard.Wildcard(wildcard),
                                                collection)),
                        "A grant of " + name + " looks up another document by an id in the path, and only " + id
                                + " would have a field for it.");
            }
            for (Grant test : Grants.testsOf(usages.model(), member)) {
                lost.forEach(wildcard -> require(
                        !(test instanceof Grant.Custom custom
                                && custom.expression().contains(PathTemplate.wildcardName(wildcard))),
                        "A custom grant of " + name + " needs " + wildcard + "."));
            }
        }
        Predicate<Grant> readsField = test -> !CompoundTests.isPortable(usages.model(), test)
                || Lists.any(
                        wildcards,
                        wildcard -> Wildcards.isNeeded(
                                usages.model(), test, new FieldOrWildcard.Wildcard(wildcard), collection));
        Predicate<Actor> needsFields = actor -> Lists.all(
                Grants.of(moving, Operation.GET),
                grant -> !Grants.mayAdmit(grant, actor) || Grants.anyTest(grant, readsField));
        for (StepRef ref : usages.steps(moving)) {
            require(
                    !(ref.isClient()
                            && ref.step() instanceof Step.Get get
                            && get.expectMissing()
                            && needsFields.test(ref.actor())),
                    ref.who() + " gets a document that is missing, and so has no field to say whose it is.");
            require(
                    ref.collections().size() == 1
                            || (ref.isGroupQuery()
                                    && RootRewrite.rootId(usages, collection).equals(id)),
                    ref.who() + " queries " + id + " together with other collections.");
        }
    }

    @Override
    public boolean widensReading(Usages usages) {
        CollectionDef moving = usages.collection(collection);
        return Grants.exposesByListing(usages, moving, moving.access().of(Operation.LIST));
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        return notes.on(Matches.kept(
                usages.model(),
                new RootRewrite(usages, collection, notes).apply().model()));
    }
}
