package dev.firedraft.refactor.structure.relocate;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.ParentIds;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The work of {@link MoveToRoot}. Every step keeps its place in its pattern. */
final class RootRewrite {
    private final Usages usages;
    private final CollectionDef moving;
    private final PathTemplate from;
    private final ParentIds parentIds;
    private final Notes notes;

    /** The field that takes over an id which was unique only under one parent; null where ids stay as they are. */
    private final @Nullable String ownId;

    private final String wildcard;

    RootRewrite(Usages usages, PathTemplate from, Notes notes) {
        this.usages = usages;
        this.from = from;
        this.notes = notes;
        moving = usages.collection(from);
        parentIds = new ParentIds(usages, moving);
        Predicate<String> taken =
                name -> moving.hasField(name) || parentIds.names().containsValue(name);
        String own = FieldOrWildcard.idOf(from).name();
        if (moving.id() instanceof IdScheme.FromFields id) {
            ownId = id.fields().size() == 1 && isRekeyed(moving) ? id.fields().get(0) : null;
        } else {
            boolean holdsIt = !(moving.id() instanceof IdScheme.Sequential)
                    && Field.find(moving.fields(), own)
                            .filter(field ->
                                    field.type() == FieldType.STRING && field.immutable() && field.references() != null)
                            .isPresent();
            ownId = isRekeyed(moving) ? Names.unique(own, name -> !holdsIt && taken.test(name)) : null;
        }
        wildcard = ownId == null
                ? from.lastSegment()
                : Wildcards.braced(Names.unique(
                        Names.idOf(from.collectionId()),
                        name -> from.wildcards().contains(name)));
    }

    static boolean isRekeyed(CollectionDef moving) {
        return !(moving.id() instanceof IdScheme.Auto)
                && moving.path().wildcards().size() > 1;
    }

    static String rootId(Usages usages, PathTemplate path) {
        String id = path.collectionId();
        boolean taken =
                Lists.any(usages.catalog().group(id), other -> other.path().depth() == 1);
        String joined = Words.singular(path.parentDocument().orElseThrow().collectionId()) + StringUtils.capitalize(id);
        return taken ? usages.freeId(joined, joined) : id;
    }

    CollectionEdits.Placed apply() {
        Model model = Parts.steps(usages.model(), (pattern, step) -> step(step, pattern));
        model = Parts.collections(model, this::collection);
        Predicate<CollectionDef> isMoving = held -> held.path().equals(from);
        for (Map.Entry<Integer, String> id : parentIds.names().entrySet()) {
            model = Wildcards.replace(
                    model, isMoving, parentIds.wildcard(id.getKey()), FieldOrWildcard.field(id.getValue()), from);
        }
        PathTemplate path = from;
        if (ownId != null) {
            model = Wildcards.replace(model, isMoving, FieldOrWildcard.idOf(from), FieldOrWildcard.field(ownId), null);
            CollectionEdits.Placed renamed = CollectionEdits.renameDocument(model, from, wildcard);
            model = renamed.model();
            path = renamed.path();
        }
        CollectionEdits.Placed named = CollectionEdits.rename(model, path, rootId(usages, from));
        CollectionEdits.Placed placed = CollectionEdits.moveUnder(named.model(), named.path(), null);
        CollectionDef moved = CollectionEdits.require(placed.model(), placed.path());
        notes.note(
                "Move the stored documents from " + from + " to " + placed.path() + ", with all that lies under them.");
        if (isRekeyed(moving)) {
            notes.note("Their ids were unique only under one parent, so each is now made of "
                    + String.join(" and ", ((IdScheme.FromFields) moved.id()).fields()) + ", joined by underscores.");
        }
        Grants.announceListing(
                usages,
                moving,
                moving.access().of(Operation.LIST),
                placed.path().collectionId(),
                notes);
        return placed;
    }

    private Step step(Step old, AccessPattern pattern) {
        Step step = ownId == null ? old : rekeyed(old, pattern, ownId);
        if (!isOnMoving(old)) {
            return step;
        }
        if (step instanceof Step.Query query) {
            return query(query, pattern.actor());
        }
        return step instanceof Step.Write write && Steps.creates(write)
                ? parentIds.stating(write, pattern.actor())
                : step;
    }

    private boolean isOnMoving(Step step) {
        return usages.catalog().touchedBy(step).equals(List.of(moving));
    }

    private Step.Query query(Step.Query query, Actor actor) {
        if (query.scope() == QueryScope.COLLECTION_GROUP) {
            return query.withScope(QueryScope.COLLECTION).withPath(from.collection());
        }
        List<Clause> filters = parentIds.filters(query, actor, from.segments().size() - 3);
        boolean allOfOne =
                filters.size() > 1 && query.isUnfiltered() && query.returns().equals(Spread.NONE);
        return query.withWhere(Lists.union(filters, query.where()))
                .withReturns(allOfOne ? AmountArithmetic.countPerParent(usages.analysis(), moving) : query.returns());
    }

    /** What meant the old id now means the field that holds it. Only a result's own id still names its document. */
    private Step rekeyed(Step old, AccessPattern pattern, String field) {
        List<Step> named = Lists.filter(pattern.allSteps(), step -> !step.id().isEmpty() && isOnMoving(step));
        List<Value> ids = Lists.map(named, step -> Steps.idOf(step.id()));
        Step step = Parts.results(
                old,
                result -> ids.contains(result) ? new Value.StepResult(result.stepId(), FieldPath.of(field)) : result);
        if (!isOnMoving(old)) {
            return step;
        }
        if (step instanceof Step.Query query) {
            return query.withWhere(Parts.comparisons(
                    query.where(),
                    filter -> filter.field().isDocumentName() ? filter.withField(FieldPath.of(field)) : filter));
        }
        int last = from.segments().size() - 1;
        Value id = Steps.idAt(old, last);
        if (step instanceof Step.Write write
                && Steps.creates(write)
                && !Steps.isUnbound(old, last)
                && !write.namedFields().contains(FieldPath.of(field))) {
            step = Steps.setting(write, field, Steps.idAt(write, last));
        }
        PathTemplate collection = Steps.path(step).collection();
        PathTemplate document = Steps.documentIn(collection, from.collection().child(wildcard));
        Step moved = Parts.onPath(Parts.onPath(step, collection), document);
        return moved.withBindings(Steps.bind(moved.common().bindings(), document, ids.contains(id) ? id : null));
    }

    private CollectionDef collection(CollectionDef holder) {
        CollectionDef changed = Parts.fields(holder, (path, field) -> counting(holder, path, field));
        FanOut fanOut = holder.fanOut();
        if (fanOut != null && isOnMoving(fanOut.audience())) {
            changed = changed.withFanOut(fanOut.withAudience(query(fanOut.audience(), Actor.Plain.SERVER)));
        }
        if (holder.path().equals(from)) {
            return keyed(parentIds.addedTo(changed)).withCount(AmountArithmetic.inAll(usages.analysis(), from));
        }
        return from.isPrefixOf(holder.path()) ? Parts.grants(changed, this::askedOfMoved) : changed;
    }

    /** A field of its own would let anybody claim a place under somebody else's document. */
    private Grant askedOfMoved(Grant test) {
        String field = test instanceof Grant.Owner owner
                ? parentIds.names().get(owner.holder().positionIn(from))
                : null;
        return field == null ? test : new Grant.OnDocument(from, Grant.Owner.of(field));
    }

    /** A counter that found its documents under itself, or beside itself, now finds them by the ancestor's id. */
    private Field counting(CollectionDef holder, FieldPath path, Field field) {
        Derived derived = field.derived();
        if (derived == null
                || from.isPrefixOf(holder.path())
                || derived.sourcePath().filter(from::isPrefixOf).isEmpty()) {
            return field;
        }
        int at = holder.path().segments().size() - (holder.path().isSingleDocument() ? 3 : 1);
        Derived via = derived.via() == null && parentIds.names().containsKey(at)
                ? derived.withVia(parentIds.wildcard(at))
                : derived;
        if (derived.by() == Derived.Keeper.CLIENT && holder.path().wildcards().size() > 1) {
            notes.note(holder.collectionId() + "." + path
                    + " is now kept by a trigger, since rules cannot find it from the root.");
            return field.withDerived(via.withBy(Derived.Keeper.TRIGGER));
        }
        return field.withDerived(via);
    }

    private CollectionDef keyed(CollectionDef changed) {
        if (!isRekeyed(moving)) {
            return changed;
        }
        List<String> own = moving.id() instanceof IdScheme.FromFields id ? id.fields() : List.of(requireNonNull(ownId));
        CollectionDef keyed = changed.withId(new IdScheme.FromFields(
                Lists.union(List.copyOf(parentIds.names().values()), own)));
        if (ownId == null || changed.hasField(ownId)) {
            return keyed;
        }
        Field plain = Field.of(ownId, FieldType.STRING).with(Flag.IMMUTABLE);
        Field field = moving.id()
                .match(
                        auto -> plain,
                        uid -> plain.withSize(Spread.of(StorageSize.UID)).withReferences(copiedThroughId()),
                        sequential -> plain,
                        sized -> plain.withSize(sized.size()),
                        references -> plain.withReferences(references.target()),
                        fromFields -> plain);
        return keyed.withFields(Lists.insert(
                keyed.fields(),
                Math.min(parentIds.names().size(), keyed.fields().size()),
                field));
    }

    private @Nullable PathTemplate copiedThroughId() {
        return PlacedField.allOf(moving).stream()
                .flatMap(placed -> Stream.ofNullable(placed.field().copyOf()))
                .filter(copy -> copy.via().equals(FieldOrWildcard.idOf(from)))
                .flatMap(copy -> usages.links().sourceOf(moving, copy).stream())
                .map(CollectionDef::path)
                .findFirst()
                .orElse(null);
    }
}
