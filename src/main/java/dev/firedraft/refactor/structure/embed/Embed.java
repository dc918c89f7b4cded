package dev.firedraft.refactor.structure.embed;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Expiry;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import java.util.List;
import java.util.Optional;

/** Puts a subcollection inside its parent: as an array, as a map by id where single ones are addressed, or as a plain map. */
public record Embed(PathTemplate collection) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Embed " + collection.collectionId() + " in "
                + collection.parentDocument().map(PathTemplate::collectionId).orElse("its parent");
    }

    /** Whether the parent's readers are all readers of the subcollection already. */
    public boolean keepsItPrivate(Usages usages) {
        return !new EmbeddedGrants(new Embedding(usages, collection)).showsMore();
    }

    /** The step of the same pattern that reads the parent of what a step reads. */
    public static Optional<StepRef> parentRead(StepRef ref, CollectionDef parent) {
        int length = parent.path().segments().size();
        if (ref.isGroupQuery()) {
            return Optional.empty();
        }
        List<Value> address = Steps.address(ref.step(), length);
        Step.Common own = ref.step().common();
        return ref.others().stream()
                .filter(other -> other.reads() && other.collections().equals(List.of(parent.path())))
                .filter(other -> other.step() instanceof Step.Get get
                        ? !get.expectMissing()
                                && Steps.address(get, length).equals(address)
                                && other.runs().equals(ref.runs())
                        : ref.loopsOver(other) && address.get(length - 1).equals(Steps.idOf(own.forEach())))
                .findFirst();
    }

    @Override
    public boolean widensReading(Usages usages) {
        return !keepsItPrivate(usages);
    }

    @Override
    public void check(Usages usages) {
        Embedding embedding = new Embedding(usages, collection);
        CollectionDef child = embedding.child;
        String id = collection.collectionId();
        usages.requireNotInCustomRules(id);
        usages.requireNoOverlap(child);
        require(
                usages.catalog().children(child).isEmpty()
                        && Shards.allOf(child).isEmpty(),
                id + " has subcollections of its own.");
        require(child.variants() == null && child.validate(), id + " has variants, or fields that are not listed.");
        require(
                child.fanOut() == null
                        && embedding.parent.fanOut() == null
                        && usages.feedsAddressedBy(child).isEmpty()
                        && usages.linksTo(child, Link.Feed.class).isEmpty(),
                "A fan-out relies on these being documents.");
        require(
                usages.linksTo(child, Link.Reference.class).isEmpty()
                        && usages.linksTo(child, Link.Copy.class).isEmpty(),
                "Other documents refer to those of " + id + ".");
        usages.requireNoUnique(child, field -> true);
        usages.requireMovable(child, field -> true);
        for (PlacedField placed : PlacedField.allOf(child)) {
            Field field = placed.field();
            boolean kept = field.derived() == null
                    || (embedding.isSingle()
                            && field.derived().by() == Derived.Keeper.TRIGGER
                            && field.derived().via() == null);
            require(
                    kept
                            && !field.ttl()
                            && (field.copyOf() == null || field.copyOf().sync() == CopyOf.Sync.SNAPSHOT),
                    id + "." + placed.path()
                            + " is a counter, a synced copy or an expiry time, which only a document can have.");
        }
        require(Expiry.keptByHand(usages.model(), child).isEmpty(), "The documents of " + id + " expire.");
        usages.linksTo(child, Link.Counter.class).forEach(embedding::requireReplaceable);
        require(
                embedding.worstParentBytes() <= Limits.DOCUMENT_BYTES,
                "With its " + id + ", a document of " + embedding.parent.collectionId() + " could pass 1 MiB.");
        EmbeddedGrants grants = new EmbeddedGrants(embedding);
        grants.check();
        if (!grants.isServerOnly()) {
            embedding.requireCheckable();
        }
        for (StepRef ref : usages.steps(child)) {
            require(
                    !ref.isGroupQuery() && ref.collections().size() == 1,
                    ref.who() + " queries " + id + " across parents, or with other documents.");
            require(
                    embedding.isCleanup(ref) || ref.dependents().isEmpty(),
                    ref.who() + " passes on single documents of " + id + ".");
            require(
                    !(ref.step() instanceof Step.Query query && query.nearest() != null),
                    ref.who() + " runs a vector search on " + id + ".");
            require(
                    !(ref.step() instanceof Step.Query query && query.near() != null),
                    ref.who() + " searches " + id + " by geohash.");
            require(
                    !ref.isClient()
                            || !ref.reads()
                            || parentRead(ref, embedding.parent).isPresent()
                            || grants.letsRead(ref.actor()),
                    ref.who() + " may read " + id + ", but not their parent.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Embedding embedding = new Embedding(usages, collection);
        EmbeddedGrants grants = new EmbeddedGrants(embedding);
        Notes notes = new Notes();
        PathTemplate parent = embedding.parent.path();
        notes.note("Move the stored " + collection.collectionId() + " into the field " + embedding.field
                + " of their parent. Each read of " + parent.collectionId()
                + " then carries them, and each change to one of them writes that document.");
        Model model = new EmbeddedSteps(embedding, notes).apply();
        model = Parts.collections(model, grants::rewritten);
        grants.addNotes(notes);
        if (!grants.isServerOnly()) {
            embedding
                    .checkedLength()
                    .ifPresent(most -> notes.note("Rules check the elements of " + embedding.field
                            + " one by one, so it gets a limit of " + most + "."));
        }
        for (FieldPath counter : embedding.counters()) {
            notes.note(counter + " is removed, since it is the size of " + embedding.field + ".");
            model = FieldEdits.remove(model, FieldRef.of(model, parent, counter));
        }
        model = FieldEdits.add(model, FieldRef.top(parent), embedding.declared(grants.isServerOnly()));
        model = Parts.waiverPlaces(model, embedding::place);
        return notes.on(KeptIndexes.without(
                CollectionEdits.remove(model, collection), usages, embedding.child, field -> true, notes));
    }
}
