package dev.firedraft.advice.structure.fix.embed;

import dev.firedraft.advice.rewrite.KeptIndexes;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.PlacedField;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.FieldRef;
import dev.firedraft.model.edit.Parts;
import dev.firedraft.model.link.Link;
import dev.firedraft.model.link.Shards;
import java.util.List;
import java.util.Optional;

/** Puts a subcollection inside its parent: as an array, as a map by id where single ones are addressed, or as a plain map. */
public record Embed(PathTemplate collection) implements Move {
    @Override
    public String title() {
        return "Embed " + collection.collectionId() + " in "
                + collection.parentDocument().map(PathTemplate::collectionId).orElse("its parent");
    }

    /** Whether the parent's readers are all readers of the subcollection already. */
    public boolean keepsItPrivate(Survey survey) {
        return !new EmbeddedGrants(new Embedding(survey, collection)).showsMore();
    }

    /** The step of the same pattern that reads the parent of what a step reads. */
    public static Optional<Visit> parentRead(Visit visit, CollectionDef parent) {
        int length = parent.path().segments().size();
        if (visit.isGroupQuery()) {
            return Optional.empty();
        }
        List<Value> address = Steps.address(visit.step(), length);
        Step.Common own = visit.step().common();
        return visit.others()
                .filter(other -> other.reads() && other.estimate().collections().equals(List.of(parent.path())))
                .filter(other -> other.step() instanceof Step.Get get
                        ? !get.expectMissing()
                                && Steps.address(get, length).equals(address)
                                && other.estimate()
                                        .runs()
                                        .equals(visit.estimate().runs())
                        : visit.loopsOver(other) && address.get(length - 1).equals(Steps.idOf(own.forEach())))
                .findFirst();
    }

    @Override
    public void check(Survey survey) {
        Embedding embedding = new Embedding(survey, collection);
        CollectionDef child = embedding.child;
        String id = collection.collectionId();
        survey.requireNotInCustomRules(id);
        survey.requireNoOverlap(child);
        Move.require(
                survey.catalog().children(child).isEmpty()
                        && Shards.allOf(child).isEmpty(),
                id + " has subcollections of its own.");
        Move.require(
                child.variants() == null && child.validate(), id + " has variants, or fields that are not listed.");
        Move.require(
                child.fanOut() == null
                        && embedding.parent.fanOut() == null
                        && survey.feedsAddressedBy(child).isEmpty()
                        && survey.links().to(child, Link.Feed.class).isEmpty(),
                "A fan-out relies on these being documents.");
        Move.require(
                survey.links().to(child, Link.Reference.class).isEmpty()
                        && survey.links().to(child, Link.Copy.class).isEmpty(),
                "Other documents refer to those of " + id + ".");
        for (PlacedField placed : PlacedField.allOf(child)) {
            Field field = placed.field();
            boolean kept = field.derived() == null
                    || (embedding.isSingle()
                            && field.derived().by() == Derived.Keeper.TRIGGER
                            && field.derived().via() == null);
            Move.require(
                    kept
                            && !field.ttl()
                            && (field.copyOf() == null || field.copyOf().sync() == CopyOf.Sync.SNAPSHOT),
                    id + "." + placed.path()
                            + " is a counter, a synced copy or an expiry time, which only a document can have.");
        }
        Move.require(
                survey.model().keptIndexes().overrides().stream()
                        .noneMatch(kept -> kept.collectionGroup().equals(id) && Boolean.TRUE.equals(kept.ttl())),
                "The documents of " + id + " expire.");
        survey.links().to(child, Link.Counter.class).forEach(embedding::requireReplaceable);
        Move.require(
                embedding.worstParentBytes() <= Limits.DOCUMENT_BYTES,
                "With its " + id + ", a document of " + embedding.parent.path().collectionId() + " could pass 1 MiB.");
        EmbeddedGrants grants = new EmbeddedGrants(embedding);
        grants.check();
        for (Visit visit : survey.visits(child)) {
            Move.require(
                    !visit.isGroupQuery() && visit.estimate().collections().size() == 1,
                    visit.who() + " queries " + id + " across parents, or with other documents.");
            Move.require(
                    embedding.isCleanup(visit) || visit.dependents().findAny().isEmpty(),
                    visit.who() + " passes on single documents of " + id + ".");
            Move.require(
                    !(visit.step() instanceof Step.Query query && query.nearest() != null),
                    visit.who() + " runs a vector search on " + id + ".");
            Move.require(
                    !visit.isClient()
                            || !visit.reads()
                            || parentRead(visit, embedding.parent).isPresent()
                            || grants.letsRead(visit.pattern().actor()),
                    visit.who() + " may read " + id + ", but not their parent.");
        }
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Embedding embedding = new Embedding(survey, collection);
        EmbeddedGrants grants = new EmbeddedGrants(embedding);
        Remarks remarks = new Remarks();
        PathTemplate parent = embedding.parent.path();
        remarks.note("Move the stored " + collection.collectionId() + " into the field " + embedding.field
                + " of their parent. Each read of " + parent.collectionId()
                + " then carries them, and each change to one of them writes that document.");
        Model model = new EmbeddedSteps(embedding, remarks).apply();
        model = Parts.collections(model, grants::rewritten);
        grants.remark(remarks);
        for (FieldPath counter : embedding.counters()) {
            remarks.note(counter + " is removed, since it is the size of " + embedding.field + ".");
            model = FieldEdits.remove(model, FieldRef.of(model, parent, counter));
        }
        model = FieldEdits.add(model, FieldRef.top(parent), embedding.declared(grants.isServerOnly()));
        model = Parts.waiverPlaces(
                model,
                place -> collection.equals(place.collection()) && place.field() != null
                        ? new Place(
                                parent,
                                new FieldPath(Lists.insert(place.field().segments(), 0, embedding.field.first())),
                                place.pattern())
                        : place);
        return remarks.on(KeptIndexes.without(
                CollectionEdits.remove(model, collection), survey, embedding.child, field -> true, remarks));
    }
}
