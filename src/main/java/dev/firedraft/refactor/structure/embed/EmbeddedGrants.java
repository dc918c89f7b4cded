package dev.firedraft.refactor.structure.embed;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.access.Permit;
import dev.firedraft.edit.Roles;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CompoundTests;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Who may do what once a subcollection lies inside its parent. Reading cannot be told apart any more; writing mostly can. */
final class EmbeddedGrants {
    private static final Operation[] WRITES = {Operation.CREATE, Operation.UPDATE, Operation.DELETE};

    private final Embedding embedding;
    private final CollectionDef child;
    private final CollectionDef parent;
    private final String id;

    EmbeddedGrants(Embedding embedding) {
        this.embedding = embedding;
        child = embedding.child;
        parent = embedding.parent;
        id = child.collectionId();
    }

    void check() {
        Model model = embedding.usages.model();
        for (Grant test : Lists.filter(
                Lists.flatMap(Grants.of(child, Operation.values()), Grants::tests), CompoundTests::isCompound)) {
            CompoundTests.requirePortable(model, child, test);
            require(
                    !Wildcards.isNeeded(model, test, FieldOrWildcard.idOf(child.path()), null),
                    "A grant of " + id + " to " + GrantWords.of(test) + " needs the id of each document.");
        }
        require(
                Lists.none(embedding.usages.lookups(child), Usages.Lookup::fixed),
                "A role, a transition, or a grant with any, not, with, sameAs or absent looks up " + id + ".");
        for (Grant grant : parent.access().of(Operation.UPDATE)) {
            require(
                    isServerOnly()
                            || Grants.tests(grant).stream()
                                    .flatMap(Grant::flatten)
                                    .noneMatch(Grant.OnlyFields.class::isInstance),
                    "A grant of " + parent.collectionId() + " has fields inside an any, so it cannot be kept from " + id
                            + ".");
        }
        Grants.of(child, WRITES).forEach(this::onParent);
        embedding.usages.lookups(child).forEach(lookup -> lookedUp(lookup.test()));
        require(
                isServerOnly()
                        || embedding.isSingle()
                        || Lists.none(
                                PlacedField.allOf(child),
                                placed -> placed.field().serverOnly()),
                "Only servers may write part of " + id + ", and rules cannot look inside each element to see to that.");
    }

    boolean isServerOnly() {
        return Grants.of(child, WRITES).isEmpty();
    }

    boolean showsMore() {
        List<Grant> readers = Grants.of(child, embedding.isSingle() ? Operation.GET : Operation.LIST);
        return Lists.any(Grants.of(parent, Operation.GET, Operation.LIST), grant -> !isWithin(grant, readers));
    }

    /** Whether each grant by which an actor could read the subcollection is matched by one of the parent. */
    boolean letsRead(Actor actor) {
        List<Grant> getters = Lists.map(parent.access().of(Operation.GET), this::onChild);
        return Grants.of(child, Operation.GET, Operation.LIST).stream()
                .filter(grant -> Grants.mayAdmit(grant, actor))
                .allMatch(grant -> Grants.isWithin(grant, getters, child.path()));
    }

    CollectionDef rewritten(CollectionDef guarded) {
        boolean isParent = guarded.path().equals(parent.path());
        CollectionDef changed = guarded;
        if (isParent) {
            changed = Grants.rewrite(
                    guarded,
                    (operation, grant) -> operation == Operation.UPDATE ? keptOut(grant).stream() : Stream.of(grant));
            List<Grant> updates = new ArrayList<>(changed.access().of(Operation.UPDATE));
            for (Grant grant : Grants.of(child, WRITES)) {
                Grant moved = onParent(grant);
                if (!Permit.of(moved, parent.path())
                        .isWithin(Lists.map(updates, other -> Permit.of(other, parent.path())))) {
                    updates.add(moved);
                }
            }
            changed = changed.withAccess(changed.access().with(Operation.UPDATE, updates));
        }
        // A create tests the incoming document, in which callers could name themselves.
        return Grants.rewrite(changed, (operation, grant) -> {
            boolean own = isParent && operation != Operation.CREATE;
            return Stream.of(Grants.map(grant, test -> own ? ownTest(lookedUp(test)) : lookedUp(test)));
        });
    }

    void addNotes(Notes notes) {
        String parents = parent.collectionId();
        if (showsMore()) {
            notes.exposure("Whoever may read a document of " + parents + " now also reads its " + id + ".");
        } else if (Lists.any(Grants.of(parent, Operation.LIST), grant -> !Grants.anyTest(grant, Grants::namesCaller))) {
            notes.gain("Whoever may list " + parents + " now gets the " + id + " of them all in that one query.");
        }
        if (!isServerOnly() && !allWithin(Operation.CREATE)) {
            notes.gain("Whoever may create a document of " + parents + " can fill its " + id + " at the start.");
        }
        if (!allWithin(Operation.DELETE)) {
            notes.gain("Whoever may delete a document of " + parents + " now deletes its " + id + " with it.");
        }
        boolean uneven = Grants.of(child, WRITES).stream()
                .anyMatch(grant -> Stream.of(WRITES)
                        .anyMatch(operation -> !Grants.isWithin(grant, unlimited(operation), child.path())));
        boolean fixed = !embedding.isSingle()
                && PlacedField.allOf(child).stream()
                        .anyMatch(placed -> placed.field().immutable()
                                || placed.field().serverTime()
                                || placed.field().copyOf() != null);
        if (uneven || (fixed && !isServerOnly())) {
            notes.gain("Whoever could create, change or delete " + id
                    + " can now do all three, to any of their fields, since each is an update of the parent.");
        } else if (!isServerOnly()
                && !embedding.isSingle()
                && embedding.checkedLength().isEmpty()) {
            notes.note("Rules cannot loop, so they check the fields of " + id
                    + " only if you give it a small length limit.");
        }
        if (!isServerOnly()
                && !parent.validate()
                && Lists.any(parent.access().of(Operation.UPDATE), grant -> !isWriter(grant))) {
            notes.gain("Whoever may update a document of " + parents + " can now change its " + id + ".");
        }
    }

    /** A grant to update all of the parent must not come to cover the new field, so it names the old ones. */
    private Optional<Grant> keptOut(Grant grant) {
        List<FieldPath> counters = embedding.counters();
        if (!Grants.fields(grant).isEmpty() || isServerOnly() || isWriter(grant) || !parent.validate()) {
            return Grants.without(grant, counters::contains);
        }
        List<FieldPath> others = Lists.filter(
                Grants.changeable(embedding.usages.analysis().policy(), parent, grant),
                field -> !counters.contains(field));
        return others.isEmpty() ? Optional.empty() : Optional.of(Grants.limited(grant, others));
    }

    private boolean isWriter(Grant ofParent) {
        return Stream.of(WRITES).allMatch(operation -> isWithin(ofParent, unlimited(operation)));
    }

    private List<Grant> unlimited(Operation operation) {
        return Lists.filter(
                child.access().of(operation), grant -> Grants.fields(grant).isEmpty());
    }

    private boolean allWithin(Operation operation) {
        return Lists.all(
                parent.access().of(operation),
                grant -> isWithin(grant, child.access().of(operation)));
    }

    private boolean isWithin(Grant ofParent, List<Grant> ofChild) {
        return !Grants.anyTest(ofParent, Grants::readsResource)
                && (Grants.isWithin(onChild(ofParent), ofChild, child.path())
                        || Grants.isWithin(
                                onChild(inlined(ofParent)), Lists.map(ofChild, this::inlined), child.path()));
    }

    private Grant inlined(Grant grant) {
        return Roles.inlined(embedding.usages.model(), grant);
    }

    private Grant onChild(Grant ofParent) {
        return Grants.all(Lists.map(Grants.tests(ofParent), test -> Grants.askedOf(parent.path(), test)));
    }

    /** A grant to write the subcollection, as one to update the field. */
    private Grant onParent(Grant grant) {
        FieldOrWildcard own = FieldOrWildcard.idOf(child.path());
        Value key = null;
        List<Grant> tests = new ArrayList<>();
        for (Grant test : Grants.tests(grant)) {
            if (test instanceof Grant.Owner owner
                    && (owner.equals(Grant.Owner.ofId(child.path()))
                            || owner.holder().field().map(List::of).equals(Optional.of(child.idFields())))) {
                key = new Value.Caller();
                tests.add(new Grant.SignedIn());
            } else {
                require(
                        test.testedField().isEmpty()
                                && !Grants.readsResource(test)
                                && test.lookup()
                                        .filter(document -> !embedding.isSingle() && own.positionIn(document) >= 0)
                                        .isEmpty(),
                        "A grant to write " + id + " tests each document, and rules cannot look inside each element.");
                tests.add(ownTest(lookedUp(test)));
            }
        }
        List<FieldPath> fields = List.of(key == null ? embedding.field : embedding.at(key, FieldPath.of()));
        if (embedding.isSingle() && !Grants.fields(grant).isEmpty()) {
            fields = Lists.map(Grants.fields(grant), field -> embedding.at(new Value.Null(), field));
        }
        return Grants.limited(Grants.all(tests), fields);
    }

    /** A look-up of the subcollection, as a question to its parent. */
    private Grant lookedUp(Grant test) {
        PathTemplate document = test.lookup().orElse(null);
        if (document == null || !embedding.usages.catalog().document(document).equals(Optional.of(child))) {
            return test;
        }
        boolean ofCaller = document.lastSegment().equals(CallerKey.TEXT) && !embedding.isSingle();
        PathTemplate holder = document.parentDocument().orElseThrow();
        if (test instanceof Grant.OnDocument asked
                && asked.test().testedField().isPresent()
                && (ofCaller || embedding.isSingle())) {
            FieldPath field =
                    embedding.at(new Value.Caller(), asked.test().testedField().get());
            return new Grant.OnDocument(holder, Grants.onField(asked.test(), field));
        }
        require(
                ofCaller && test instanceof Grant.Exists,
                "A grant looks up " + document + ", which a field cannot stand in for.");
        return new Grant.OnDocument(holder, new Grant.Member(embedding.field));
    }

    private Grant ownTest(Grant test) {
        return test instanceof Grant.OnDocument asked && asked.document().equals(parent.path()) ? asked.test() : test;
    }
}
