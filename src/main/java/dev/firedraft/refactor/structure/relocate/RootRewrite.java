package dev.firedraft.refactor.structure.relocate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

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
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        Predicate<String> taken = name -> Field.find(moving.allFields(), name).isPresent()
                || parentIds.names().containsValue(name);
        String own = PathTemplate.wildcardName(from.lastSegment());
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
        boolean taken = usages.catalog().group(id).stream()
                .anyMatch(other -> other.path().depth() == 1);
        String joined = Names.singular(path.parentDocument().orElseThrow().collectionId()) + StringUtils.capitalize(id);
        return taken ? usages.freeId(joined, joined) : id;
    }

    CollectionEdits.Placed apply() {
        Model model = Parts.patterns(usages.model(), pattern -> Parts.steps(pattern, step -> step(step, pattern)));
        model = Parts.collections(model, this::collection);
        for (Map.Entry<Integer, String> id : parentIds.names().entrySet()) {
            model = Wildcards.replace(
                    model,
                    held -> held.path().equals(from),
                    parentIds.wildcard(id.getKey()),
                    FieldOrWildcard.field(id.getValue()));
        }
        PathTemplate path = from;
        if (ownId != null) {
            model = Wildcards.replace(
                    model, held -> held.path().equals(from), FieldOrWildcard.idOf(from), FieldOrWildcard.field(ownId));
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
                usages, moving, moved.access().of(Operation.LIST), placed.path().collectionId(), notes);
        return placed;
    }

    private Step step(Step old, AccessPattern pattern) {
        Step step = ownId == null ? old : rekeyed(old, pattern, ownId);
        if (!usages.catalog().touchedBy(old).equals(List.of(moving))) {
            return step;
        }
        if (step instanceof Step.Query query) {
            return query(query, pattern.actor());
        }
        return step instanceof Step.Write write && Steps.creates(write)
                ? parentIds.stating(write, pattern.actor())
                : step;
    }

    private Step.Query query(Step.Query query, Actor actor) {
        if (query.scope() == QueryScope.COLLECTION_GROUP) {
            return query.withScope(QueryScope.COLLECTION).withPath(from.collection());
        }
        List<Clause> filters = parentIds.filters(query, actor, from.segments().size() - 3);
        boolean allOfOne =
                filters.size() > 1 && query.where().isEmpty() && query.returns().equals(Spread.NONE);
        return query.withWhere(
                        Lists.concat(filters, query.where()).stream().distinct().toList())
                .withReturns(
                        allOfOne
                                ? AmountArithmetic.unenforced(AmountArithmetic.perParent(usages.analysis(), moving))
                                : query.returns());
    }

    /** What meant the old id now means the field that holds it. Only a result's own id still names its document. */
    private Step rekeyed(Step old, AccessPattern pattern, String field) {
        Set<Value> ids = pattern.allSteps().stream()
                .filter(step -> !step.common().id().isEmpty()
                        && usages.catalog().touchedBy(step).equals(List.of(moving)))
                .map(step -> Steps.idOf(step.common().id()))
                .collect(toSet());
        Step step = Parts.values(
                old,
                value -> ids.contains(value)
                        ? new Value.StepResult(((Value.StepResult) value).stepId(), FieldPath.of(field))
                        : value);
        if (!usages.catalog().touchedBy(old).equals(List.of(moving))) {
            return step;
        }
        if (step instanceof Step.Query query) {
            return query.withWhere(Parts.comparisons(
                    query.where(),
                    filter -> filter.field().isDocumentName()
                            ? new Clause.Compare(FieldPath.of(field), filter.operator(), filter.value())
                            : filter));
        }
        int last = from.segments().size() - 1;
        Value id = Steps.idAt(old, last);
        if (step instanceof Step.Write write
                && Steps.creates(write)
                && !Steps.isUnbound(old, last)
                && !write.namedFields().contains(FieldPath.of(field))) {
            step = write.withValues(Lists.insert(write.values(), 0, Steps.set(field, Steps.idAt(write, last))));
        }
        PathTemplate collection = Steps.path(step).collection();
        Step bare = Parts.onPath(step, collection);
        Step moved =
                Parts.onPath(bare, collection.child(Steps.wildcard(collection, PathTemplate.wildcardName(wildcard))));
        return moved.withCommon(moved.common()
                .withBindings(Steps.binding(
                                moved.common().bindings(),
                                Steps.path(moved).lastSegment(),
                                ids.contains(id) ? id : null)
                        .bindings()));
    }

    private CollectionDef collection(CollectionDef holder) {
        CollectionDef changed = Parts.fields(holder, (path, field) -> counting(holder, path, field));
        FanOut fanOut = holder.fanOut();
        if (fanOut != null && usages.catalog().queriedBy(fanOut.audience()).equals(List.of(moving))) {
            changed = changed.withFanOut(fanOut.withAudience(query(fanOut.audience(), Actor.Plain.SERVER)));
        }
        if (holder.path().equals(from)) {
            return keyed(parentIds.addedTo(changed)).withCount(AmountArithmetic.inAll(usages.analysis(), from));
        }
        // A field of its own would let anybody claim a place under somebody else's document.
        return from.isPrefixOf(holder.path())
                ? Parts.grants(
                        changed,
                        test -> test instanceof Grant.Owner owner
                                        && parentIds
                                                .names()
                                                .containsKey(owner.holder().positionIn(from))
                                ? new Grant.OnDocument(
                                        from,
                                        Grant.Owner.of(
                                                parentIds.name(owner.holder().positionIn(from))))
                                : test)
                : changed;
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
            notes.note(holder.path().collectionId() + "." + path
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
                Lists.concat(List.copyOf(parentIds.names().values()), own).stream()
                        .distinct()
                        .toList()));
        if (ownId == null || Field.find(changed.allFields(), ownId).isPresent()) {
            return keyed;
        }
        Field field = Field.of(ownId, FieldType.STRING).with(Flag.IMMUTABLE);
        if (moving.id() instanceof IdScheme.References id) {
            field = field.withReferences(id.target());
        } else if (moving.id() instanceof IdScheme.Sized id) {
            field = field.withSize(id.size());
        } else if (moving.id() instanceof IdScheme.Uid) {
            field = field.withSize(Spread.of(StorageSize.UID)).withReferences(copiedThroughId());
        }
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
