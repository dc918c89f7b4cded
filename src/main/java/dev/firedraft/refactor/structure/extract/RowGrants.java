package dev.firedraft.refactor.structure.extract;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CompoundTests;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.structure.extract.NewDocuments.Form;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Who may do what once a field has become documents: those who could read or change the field, and no others. */
final class RowGrants {
    private final NewDocuments rows;
    private final CollectionDef parent;
    private final boolean ownOnly;
    private final List<Grant> writers = new ArrayList<>();
    private final List<Grant> editors = new ArrayList<>();
    private final List<Grant> starters = new ArrayList<>();
    private final Set<Grant> namingNoCreator = new HashSet<>();

    /** The field of the parent that names its creator, where one has to be added. */
    final String creatorField;

    /** Throws {@link EditRefused} where a grant cannot be put in terms of the new documents. */
    RowGrants(NewDocuments rows) {
        this.rows = rows;
        parent = rows.parent;
        creatorField = Names.unique("createdBy", parent::hasField);
        List<RowChanges.Change> changes = clientChanges(false);
        ownOnly = !changes.isEmpty() && Lists.all(changes, change -> change.key() instanceof Value.Caller);
        if (!rows.is(field -> field.immutable() || field.serverOnly())) {
            parent.access().of(Operation.UPDATE).forEach(this::addWriter);
        }
        boolean filled = !clientChanges(true).isEmpty();
        for (Grant grant : parent.access().of(Operation.CREATE)) {
            if (filled || isTested(grant)) {
                addStarter(grant);
            }
        }
    }

    /** What clients do to the field as they create a parent, or else later. */
    private List<RowChanges.Change> clientChanges(boolean onCreate) {
        return Lists.flatMap(
                rows.steps(),
                ref -> ref.isClient() && ref.step() instanceof Step.Write write && Steps.creates(write) == onCreate
                        ? RowChanges.of(rows, ref.pattern(), write)
                        : List.of());
    }

    boolean needsCreatorField() {
        return !namingNoCreator.isEmpty();
    }

    /** Whether the rules read the parent to let a document be created, so that the parent has to exist first. */
    boolean createsAfterParent() {
        return Lists.any(
                creators(), grant -> Grants.anyTest(grant, test -> test.lookup().isPresent()));
    }

    Access ofRows(boolean isSearched) {
        List<Grant> readers = Lists.map(Grants.of(parent, Operation.GET, Operation.LIST), this::fromRow);
        List<Grant> listers = isSearched ? Grants.of(parent, Operation.LIST) : List.of();
        List<Grant> finders = Lists.found(Lists.filter(listers, this::isTested), this::ofOwnRow);
        boolean changeable = rows.form != Form.ELEMENTS || rows.key == null;
        return Access.SERVERS_ONLY
                .with(Operation.GET, Lists.distinct(readers))
                .with(Operation.LIST, rows.form == Form.WHOLE ? List.of() : Lists.union(readers, finders))
                .with(Operation.CREATE, creators())
                .with(Operation.UPDATE, changeable ? Lists.union(writers, editors) : List.of())
                .with(Operation.DELETE, Lists.distinct(writers));
    }

    /** Whether an actor can search the new documents as a whole, where rules know no parent. */
    boolean letsSearch(Actor actor) {
        return ofRows(true).of(Operation.LIST).stream()
                .map(grant -> Roles.inlined(rows.usages.model(), grant))
                .anyMatch(grant -> Grants.mayAdmit(grant, actor)
                        && !Grants.anyTest(grant, Grants::needsPath)
                        && (!rows.atRoot || Grants.allTests(grant, Grants::isAboutCallerAlone)));
    }

    /** Any collection, with its tests of the field turned to the new documents. */
    CollectionDef rewritten(CollectionDef guarded, boolean isSearched) {
        CollectionDef changed =
                Grants.rewrite(guarded, (operation, grant) -> Stream.of(Grants.map(grant, this::lookedUp)));
        if (!guarded.path().equals(parent.path())) {
            return changed;
        }
        // A parent that a search used to return is now fetched by its id.
        List<Grant> getters = isSearched
                ? Grants.of(changed, Operation.GET, Operation.LIST)
                : changed.access().of(Operation.GET);
        return Grants.rewrite(changed.withAccess(changed.access().with(Operation.GET, getters)), (operation, grant) -> {
            if (operation == Operation.CREATE) {
                return Stream.of(
                        namingNoCreator.contains(grant)
                                ? Grants.and(untested(grant), Grant.Owner.of(creatorField))
                                : untested(grant));
            }
            return operation == Operation.LIST && isTested(grant)
                    ? Stream.empty()
                    : Grants.without(grant, rows::holds)
                            .map(rest -> Grants.map(rest, test -> isTested(test) ? moved(parent.path(), test) : test))
                            .stream();
        });
    }

    void addNotes(Notes notes) {
        String parents = parent.collectionId();
        if (!starters.isEmpty()) {
            notes.gain(
                    "Whoever created a document of " + parents + " can add to its " + rows.id()
                            + " at any time, and not only at the start, since rules cannot tell the first ones from later ones.");
        }
        if (needsCreatorField()) {
            notes.note(parents + " gets the field " + creatorField
                    + ", by which the rules know who may add the first of its " + rows.id() + ".");
        }
        if (ownOnly && Lists.any(parent.access().of(Operation.UPDATE), Grants::admitsStrangers)) {
            notes.note("Any signed-in user could rewrite all of " + rows.source
                    + ". Now each can add and remove only their own.");
        }
        if (rows.form != Form.WHOLE
                && rows.field.length().limit().isPresent()
                && !creators().isEmpty()) {
            notes.gain("Rules cannot count documents, so clients can add more " + rows.id() + " than the limit of "
                    + Figures.number((double) rows.field.length().limit().getAsLong()) + ".");
        }
        if (rows.form != Form.WHOLE
                && rows.field.length().min() != null
                && !creators().isEmpty()) {
            notes.gain("Rules cannot count documents, so a document of " + parents + " can have fewer " + rows.id()
                    + " than the min of " + rows.field.length().min() + ".");
        }
        if (rows.isMemberList) {
            notes.note("Grants that tested " + rows.source + " now look up a document of " + rows.id()
                    + ", which is billed as a read.");
        }
    }

    /** A test of the field, asked of the documents under {@code holder} that take its place. */
    Grant moved(PathTemplate holder, Grant test) {
        NewDocuments.Spot spot = rows.spot(test.testedField().orElseThrow());
        require(
                !rows.atRoot,
                "A grant tests " + rows.source + ", and rules cannot look up a relation by both of its ends.");
        if (test.equals(new Grant.Member(rows.source)) && rows.key != null) {
            return new Grant.Exists(holder.child(rows.id(), CallerKey.TEXT));
        }
        FieldPath inner = spot.inner();
        Value key = spot.key();
        if (inner == null || !(key instanceof Value.Caller || key instanceof Value.Text)) {
            throw new EditRefused("A grant tests " + rows.source + " in a way that only works inside the document.");
        }
        return new Grant.OnDocument(
                holder.child(rows.id(), key instanceof Value.Text text ? text.value() : CallerKey.TEXT),
                Grants.onField(test, inner));
    }

    boolean isTested(Grant grant) {
        return Grants.anyTest(
                grant, test -> test.testedField().filter(rows::holds).isPresent());
    }

    private List<Grant> creators() {
        return Lists.union(writers, starters);
    }

    private void addWriter(Grant grant) {
        List<FieldPath> fields = Grants.fields(grant);
        boolean stranger = Grants.admitsStrangers(Roles.inlined(rows.usages.model(), grant));
        require(
                Grants.sets(grant).isEmpty() || (!fields.isEmpty() && Lists.none(fields, rows::overlaps)),
                "A grant that may change " + rows.source
                        + " must set other fields as it does, which no grant on documents can say.");
        if (fields.isEmpty() || Lists.any(fields, rows.source::startsWith)) {
            // The rules keep strangers from a member list unless their grant names it.
            if (!(stranger && rows.isMemberList) || fields.contains(rows.source)) {
                writers.add(stranger && ownOnly ? Grants.and(fromRow(grant), ownsRow()) : fromRow(grant));
            }
            return;
        }
        for (FieldPath field : Lists.filter(fields, rows::holds)) {
            NewDocuments.Spot spot = rows.spot(field);
            require(
                    rows.form == Form.WHOLE || spot.key() instanceof Value.Caller,
                    "A grant is limited to " + field + ", which no grant on documents can say.");
            Grant who = rows.form == Form.WHOLE ? fromRow(grant) : Grants.and(fromRow(grant), ownsRow());
            FieldPath inner = spot.inner();
            if (inner == null || field.equals(rows.source.child(CallerKey.TEXT))) {
                writers.add(who);
            } else {
                editors.add(Grants.limited(who, List.of(inner)));
            }
        }
    }

    /** The creator of a parent could fill the field. A grant that does not say who that was must not be carried over. */
    private void addStarter(Grant grant) {
        Grant creator = fromRow(untested(grant));
        if (Grants.isWithin(creator, writers, rows.path)) {
            return;
        }
        Grant plain = Roles.inlined(rows.usages.model(), untested(grant));
        if (Grants.onEveryWay(plain, test -> Grants.picksUsers(test) || Grants.needsPath(test))) {
            starters.add(creator);
        } else {
            require(
                    !Grants.mayAdmit(Roles.inlined(rows.usages.model(), grant), Actor.Plain.ANONYMOUS),
                    "A grant to create " + parent.collectionId()
                            + " asks for no sign-in, so rules cannot tell who may fill a new one.");
            namingNoCreator.add(grant);
            starters.add(fromRow(Grant.Owner.of(creatorField)));
        }
    }

    /** Whoever sends a new document can put themselves in it, so such a test asks no more than a sign-in. */
    private Grant untested(Grant grant) {
        return Grants.map(grant, test -> isTested(test) ? new Grant.SignedIn() : test);
    }

    private Grant lookedUp(Grant test) {
        return test instanceof Grant.OnDocument asked
                        && isTested(asked.test())
                        && rows.usages.catalog().document(asked.document()).equals(Optional.of(parent))
                ? moved(asked.document(), asked.test())
                : test;
    }

    /** A grant of the parent, as one of the new documents makes it. */
    private Grant fromRow(Grant grant) {
        return Grants.all(Lists.map(Grants.tests(grant), test -> {
            require(
                    !Grants.readsResource(test),
                    "A custom grant of " + parent.collectionId()
                            + " reads the document, and cannot be asked from another.");
            CompoundTests.requirePortable(rows.usages.model(), parent, test);
            if (isTested(test)) {
                return moved(parent.path(), test);
            }
            if (!rows.atRoot) {
                return Grants.askedOf(parent.path(), lookedUp(test));
            }
            if (test.equals(Grant.Owner.ofId(parent.path()))) {
                return Grant.Owner.of(FieldOrWildcard.idOf(parent.path()).name());
            }
            require(
                    test.testedField().isEmpty()
                            && Roles.inlined(rows.usages.model(), test)
                                    .flatten()
                                    .noneMatch(part -> Grants.needsPath(part) || part instanceof Grant.Custom),
                    "A grant of " + parent.collectionId()
                            + " asks that document, which a root collection cannot find by its path.");
            return test;
        }));
    }

    /** A grant to list the parents that name the caller, as a grant to list the caller's own documents. */
    private Optional<Grant> ofOwnRow(Grant grant) {
        List<Grant> tests = new ArrayList<>();
        for (Grant test : Grants.tests(grant)) {
            Grant asked = isTested(test) ? moved(parent.path(), test) : test;
            if (Grants.isAboutCallerAlone(test)) {
                tests.add(test);
            } else if (isTested(test)
                    && asked.lookup().orElseThrow().lastSegment().equals(CallerKey.TEXT)) {
                tests.add(Grant.Owner.of(requireNonNull(rows.key)));
                if (asked instanceof Grant.OnDocument row) {
                    tests.add(row.test());
                }
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(Grants.all(tests));
    }

    private Grant ownsRow() {
        return rows.atRoot ? Grant.Owner.of(requireNonNull(rows.key)) : Grant.Owner.ofId(rows.path);
    }
}
