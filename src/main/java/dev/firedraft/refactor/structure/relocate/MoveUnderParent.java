package dev.firedraft.refactor.structure.relocate;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a root collection a subcollection of the documents that one of its fields refers to. The field stays. */
public record MoveUnderParent(PathTemplate collection, String field, PathTemplate parent)
        implements CheckedRefactoring {
    @Override
    public String title() {
        return "Move " + collection.collectionId() + " under " + parent.collectionId() + ", by " + field;
    }

    @Override
    public void check(Usages usages) {
        CollectionDef moving = usages.collection(collection);
        String id = collection.collectionId();
        require(
                collection.depth() == 1
                        && parent.depth() == 1
                        && !collection.isSingleDocument()
                        && !parent.isSingleDocument()
                        && !parent.equals(collection),
                "Only a root collection can go under another.");
        require(
                Field.find(moving.fields(), field)
                        .filter(found -> found.type() == FieldType.STRING && !found.optional() && !found.nullable())
                        .isPresent(),
                "Not every document of " + id + " has the id of a parent in " + field + ".");
        require(usages.catalog().group(id).size() == 1, "Another collection is also named " + id + ".");
        usages.requireNotInCustomRules(id);
        usages.requireNoUnique(moving, unique -> true);
        usages.requireMovable(moving, FieldPath.of(field)::equals);
        for (CollectionDef member : usages.subtree(moving)) {
            usages.requireNotCopiedIntoElements(member, copied -> true);
            require(
                    !member.path().segments().contains(parent.lastSegment()),
                    member.path() + " already uses " + parent.lastSegment() + ".");
            require(
                    usages.lookups(member).isEmpty()
                            && usages.linksTo(member, Link.Reference.class).isEmpty()
                            && member.fanOut() == null,
                    "Other documents or their grants find " + member.collectionId() + " by its id alone.");
        }
        for (StepRef ref : usages.steps(moving)) {
            require(
                    !(ref.step() instanceof Step.Write write
                            && !Steps.creates(write)
                            && write.namedFields().contains(FieldPath.of(field))),
                    ref.who() + " changes " + field + ", and a document cannot change its parent.");
            require(
                    !(ref.step() instanceof Step.Query query
                            && parentOf(query).isEmpty()
                            && Steps.queried(query).contains(FieldPath.DOCUMENT_NAME)),
                    ref.who() + " queries " + id + " by their ids alone.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef moving = usages.collection(collection);
        Field pointer = Field.find(moving.fields(), field).orElseThrow();
        Spread even = AmountArithmetic.share(
                AmountArithmetic.perParent(usages.analysis(), moving),
                AmountArithmetic.typicalPerParent(usages.analysis(), usages.collection(parent)));
        Spread count = pointer.perTarget().worst() == null
                ? even
                : even.withWorst(
                        AmountArithmetic.unenforced(pointer.perTarget()).worst());
        CollectionEdits.Placed placed = CollectionEdits.moveUnder(usages.model(), collection, parent);
        Model model = CollectionEdits.update(
                placed.model(), placed.path(), moved -> Grants.rewrite(moved.withCount(count), this::grants));
        model = FieldEdits.update(model, FieldRef.top(placed.path()).child(field), old -> old.with(Flag.IMMUTABLE));
        Catalog catalog = new Catalog(model);
        model = Parts.steps(model, (pattern, step) -> step(step, pattern, catalog, placed.path(), moving));
        model = Parts.collections(model, holder -> {
            FanOut fanOut = holder.fanOut();
            return fanOut == null
                    ? holder
                    : holder.withFanOut(fanOut.withAudience((Step.Query)
                            step(fanOut.audience(), AccessPattern.named(""), catalog, placed.path(), moving)));
        });
        return Outcome.of(
                Matches.kept(usages.model(), model),
                "Move the stored documents from " + collection + " to " + placed.path()
                        + ", with all that lies under them.",
                "To get, change or delete one, the app now needs its " + field
                        + " as well as its id. A query across parents is a collection-group query.");
    }

    /** An owner creates only under their own id, and may then list that subcollection with no filter. */
    private Stream<Grant> grants(Operation operation, Grant grant) {
        Grant owner = Grant.Owner.of(field);
        Grant ofPath = Grant.Owner.ofId(parent);
        if (!Grants.tests(grant).contains(owner)) {
            return Stream.of(grant);
        }
        return switch (operation) {
            case CREATE -> Stream.of(Grants.and(grant, ofPath));
            case LIST -> Stream.of(Grants.map(grant, test -> test.equals(owner) ? ofPath : test), grant);
            default -> Stream.of(grant);
        };
    }

    private Step step(Step step, AccessPattern pattern, Catalog catalog, PathTemplate moved, CollectionDef was) {
        List<CollectionDef> touched = catalog.touchedBy(step);
        if (touched.size() != 1
                || !moved.isPrefixOf(touched.get(0).path())
                || Steps.path(step).depth() == 1) {
            return step;
        }
        boolean own = touched.get(0).path().equals(moved);
        Predicate<String> readsMoved = stepId -> Lists.any(
                pattern.allSteps(),
                source -> source.id().equals(stepId)
                        && source instanceof Step.Read read
                        && read.path().collectionId().equals(moved.collectionId()));
        Value id = Steps.idAt(step, 3) instanceof Value.StepResult result
                        && result.field().isDocumentName()
                        && readsMoved.test(result.stepId())
                ? new Value.StepResult(result.stepId(), FieldPath.of(field))
                : null;
        Step changed = step;
        if (own && step instanceof Step.Query query) {
            Clause.Compare filter = parentOf(query).orElse(null);
            if (filter == null) {
                return query.withScope(QueryScope.COLLECTION_GROUP)
                        .withPath(new PathTemplate(List.of(moved.collectionId())));
            }
            id = filter.value();
            changed = Steps.without(query, filter);
        } else if (own && step instanceof Step.Write write && Steps.creates(write)) {
            boolean byOwner = !pattern.actor().isServer()
                    && was.access().of(Operation.CREATE).stream()
                            .allMatch(grant -> Grants.tests(grant).contains(Grant.Owner.of(field)));
            Optional<Value> stated = Lists.first(
                            write.values(), set -> set.field().equals(FieldPath.of(field)))
                    .map(Assignment::value);
            id = stated.orElse(byOwner ? new Value.Caller() : Steps.idAt(step, 1));
            changed = stated.isPresent() ? write : Steps.setting(write, field, id);
        }
        return changed.withBindings(Steps.bind(changed.common().bindings(), Steps.path(step), 1, id));
    }

    private Optional<Clause.Compare> parentOf(Step.Query query) {
        return Lists.first(
                Steps.filters(query),
                filter -> filter.field().equals(FieldPath.of(field)) && filter.operator() == Operator.EQUAL);
    }
}
