package dev.firedraft.refactor.structure.relocate;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import java.util.HashSet;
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
        CheckedRefactoring.require(
                collection.depth() > 1 && !collection.isSingleDocument(),
                id + " is no subcollection of many documents.");
        usages.requireNotInCustomRules(id);
        usages.requireNoOverlap(moving);
        boolean rekeyed = RootRewrite.isRekeyed(moving);
        CheckedRefactoring.require(
                !rekeyed || usages.catalog().children(moving).isEmpty(),
                "The ids of " + id + " are unique only under one parent, and it has subcollections.");
        Set<String> lost =
                new HashSet<>(collection.parentDocument().orElseThrow().segments());
        if (rekeyed) {
            lost.add(collection.lastSegment());
        }
        lost.removeIf(segment -> !PathTemplate.isWildcard(segment));
        for (CollectionDef member : usages.subtree(moving)) {
            String name = member.path().collectionId();
            CheckedRefactoring.require(
                    member.fanOut() == null, "A fan-out fills " + name + ", and finds each recipient's by its path.");
            CheckedRefactoring.require(
                    usages.lookups(member).stream()
                            .allMatch(lookup ->
                                    collection.isPrefixOf(lookup.guarded().path()) && !rekeyed),
                    "A grant looks up " + name + " by its path.");
            for (Grant test : Grants.testsOf(member)) {
                boolean outside = test.lookup()
                        .filter(document -> !collection.isPrefixOf(document)
                                && document.segments().stream().anyMatch(lost::contains))
                        .isPresent();
                CheckedRefactoring.require(
                        !outside,
                        "A grant of " + name
                                + " looks up another document by an id in the path, and rules cannot take that id from a field.");
                lost.forEach(wildcard -> CheckedRefactoring.require(
                        !(test instanceof Grant.Custom custom
                                && custom.expression().contains(PathTemplate.wildcardName(wildcard))),
                        "A custom grant of " + name + " needs " + wildcard + "."));
            }
        }
        Predicate<Actor> needsFields = actor -> Grants.of(moving, Operation.GET).stream()
                .filter(grant -> Grants.mayAdmit(grant, actor))
                .allMatch(grant -> Grants.tests(grant).stream()
                        .anyMatch(test -> test.testedField().isPresent()
                                || (test instanceof Grant.Owner owner
                                        && owner.holder().field().isEmpty()
                                        && lost.contains(owner.holder().toString()))));
        for (StepRef ref : usages.visits(moving)) {
            CheckedRefactoring.require(
                    !(ref.isClient()
                            && ref.step() instanceof Step.Get get
                            && get.expectMissing()
                            && needsFields.test(ref.pattern().actor())),
                    ref.who() + " gets a document that is missing, and so has no field to say whose it is.");
            CheckedRefactoring.require(
                    ref.estimate().collections().size() == 1
                            || (ref.isGroupQuery()
                                    && RootRewrite.rootId(usages, collection).equals(id)),
                    ref.who() + " queries " + id + " together with other collections.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        return notes.on(Matches.kept(
                usages.model(),
                new RootRewrite(usages, collection, notes).apply().model()));
    }
}
