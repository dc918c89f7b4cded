package dev.firedraft.refactor.structure.extract;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites one pattern's reads of the parent, for a field that becomes documents. */
final class RowReads {
    private final NewDocuments rows;
    private final RowCollection collection;
    private final AccessPattern pattern;
    private final UnaryOperator<String> ids;
    private final Notes notes;

    /** For a step whose result others take the field from, the step that now reads it. */
    private final Map<String, String> readers = new HashMap<>();

    /** The pattern's quoted name, if one of its reads takes the new documents only because it states no uses. */
    final Set<String> unstated = new LinkedHashSet<>();

    RowReads(RowCollection collection, AccessPattern pattern, UnaryOperator<String> ids, Notes notes) {
        rows = collection.rows;
        this.collection = collection;
        this.pattern = pattern;
        this.ids = ids;
        this.notes = notes;
    }

    /** The paths into the field that a read shows or passes on. A read that does not say needs all of it. */
    static List<FieldPath> needs(NewDocuments rows, StepRef ref) {
        Step step = ref.step();
        if ((step instanceof Step.Get get && get.expectMissing())
                || (step instanceof Step.Query query && !query.aggregate().isEmpty())) {
            return List.of();
        }
        List<FieldPath> shown = Steps.uses(step).isEmpty() ? List.of(rows.source) : Steps.uses(step);
        return Lists.filter(Lists.union(shown, ref.passedOn()), rows::overlaps);
    }

    Steps.Splice splice(StepRef ref, Step once, boolean inCommit) {
        List<FieldPath> needs = needs(rows, ref);
        List<FieldPath> rest = Lists.filter(Steps.uses(once), used -> !rows.holds(used));
        boolean onlyField = rest.isEmpty() && !Steps.uses(once).isEmpty();
        Step parent = Steps.withUses(once, onlyField ? Steps.ID_ALONE : rest);
        List<Step> steps = new ArrayList<>();
        if (once instanceof Step.Query query && rows.isSearchedBy(query)) {
            Step.Query search = search(collection, query, pattern.actor());
            notes.note(ref.who() + " now searches " + rows.id() + " and gets the parent of each match"
                    + (rows.key == null ? ". A parent with several matches comes several times." : "."));
            if (!query.aggregate().isEmpty()) {
                return Steps.Splice.of(List.of(search.withId(query.id())));
            }
            String found = ids.apply(rows.id());
            steps.add(search.withId(found));
            parent = parentOf(found, parent);
        }
        if (needs.isEmpty()) {
            return Steps.Splice.of(Lists.append(steps, parent));
        }
        if (parent.id().isEmpty() && (parent instanceof Step.Query || !steps.isEmpty())) {
            parent = parent.withId(ids.apply(rows.parent.collectionId()));
        }
        Step fetch = fetch(parent, needs);
        if (Lists.any(ref.passedOn(), rows::holds)) {
            fetch = fetch.withId(ids.apply(rows.id()));
            readers.put(once.id(), fetch.id());
        }
        if (Steps.uses(once).isEmpty()) {
            unstated.add(ref.who());
        }
        boolean needless = onlyField
                && once instanceof Step.Get
                && ref.dependents().stream()
                        .allMatch(other -> !other.loopsOver(ref) && Lists.all(other.takes(ref), rows::holds));
        steps.addAll(needless ? List.of() : List.of(parent));
        // A listener's stated changes are counted once: on the parent while that is still read.
        fetch = Steps.withListen(fetch, needless ? Steps.listen(once) : quiet(Steps.listen(once)));
        if (inCommit && ref.isClient() && fetch instanceof Step.Query) {
            notes.note(ref.who() + " reads " + rows.id()
                    + " before its transaction, since a client's transaction cannot run a query.");
            return new Steps.Splice(List.of(fetch), steps, List.of());
        }
        return Steps.Splice.of(Lists.append(steps, fetch));
    }

    /** Makes the steps that took the field from an earlier result take it from the new documents. */
    AccessPattern redirected(AccessPattern spliced) {
        Function<Value.StepResult, Value> change =
                result -> rows.holds(result.field()) && readers.containsKey(result.stepId())
                        ? new Value.StepResult(readers.get(result.stepId()), rows.inner(result.field()))
                        : result;
        return Parts.steps(spliced, step -> Parts.results(step, change));
    }

    /** A query of the parents by what the field holds, as a query of the new documents. */
    static Step.Query search(RowCollection collection, Step.Query query, Actor actor) {
        NewDocuments rows = collection.rows;
        Set<Clause> where = new LinkedHashSet<>();
        if (query.scope() == QueryScope.COLLECTION) {
            where.addAll(collection.parentIds.filters(
                    query, actor, query.path().collection().segments().size() - 2));
        }
        Steps.queried(query).stream()
                .filter(rows::holds)
                .flatMap(used -> Stream.ofNullable(rows.spot(used).key()))
                .forEach(key -> where.add(Steps.equal(requireNonNull(rows.key), key)));
        for (Clause clause : query.where()) {
            if (clause instanceof Clause.Compare filter
                    && filter.field().equals(rows.source)
                    && filter.value() instanceof Value.MapOf map) {
                map.entries()
                        .forEach((member, value) -> where.add(new Clause.Compare(
                                collection.searched(rows.source.child(member)), Operator.EQUAL, value)));
            } else {
                where.addAll(Parts.comparisons(List.of(clause), filter -> onRow(collection, filter)));
            }
        }
        return query.withPath(new PathTemplate(List.of(rows.id())))
                .withScope(rows.atRoot ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP)
                .withWhere(List.copyOf(where))
                .withOrderBy(Lists.map(
                        query.orderBy(), order -> new Order(collection.searched(order.field()), order.direction())))
                .withAggregate(Lists.map(query.aggregate(), figure -> {
                    FieldPath field = figure.field();
                    return field == null ? figure : new Aggregation(figure.kind(), collection.searched(field));
                }))
                .withUses(List.of())
                .withCommon(Step.Common.NONE);
    }

    private static Clause.Compare onRow(RowCollection collection, Clause.Compare filter) {
        Operator onElement = filter.operator() == Operator.ARRAY_CONTAINS ? Operator.EQUAL : Operator.IN;
        Operator operator = filter.field().equals(collection.rows.source) ? onElement : filter.operator();
        return new Clause.Compare(collection.searched(filter.field()), operator, filter.value());
    }

    private Step parentOf(String found, Step query) {
        Map<String, Value> bindings = new LinkedHashMap<>();
        collection
                .parentIds
                .names()
                .forEach((at, name) -> bindings.put(
                        collection.parentIds.wildcard(at).name(), new Value.StepResult(found, FieldPath.of(name))));
        return Step.Get.of(rows.parent.path())
                .withUses(Steps.uses(query))
                .withListen(quiet(Steps.listen(query)))
                .withCommon(new Step.Common(query.id(), null, found, Collections.unmodifiableMap(bindings)));
    }

    /** The read of what one parent held. */
    private Step fetch(Step parent, List<FieldPath> needs) {
        PathTemplate document = Steps.path(parent);
        Step.Common common = Step.Common.NONE.withBindings(parent.common().bindings());
        if (parent instanceof Step.Query) {
            PathTemplate declared = rows.parent.path();
            document = Steps.documentIn(
                    (declared.depth() == document.depth() ? document : declared).collection(), declared);
            common = common.withBindings(Steps.bind(common.bindings(), document, Steps.idOf(parent.id())));
        }
        if (parent instanceof Step.Query || !parent.common().forEach().isEmpty()) {
            common = common.withForEach(parent.id());
        }
        PathTemplate under = document.child(rows.id());
        if (rows.form == NewDocuments.Form.WHOLE) {
            return Step.Get.of(under.child(rows.path.lastSegment())).withCommon(common);
        }
        List<NewDocuments.Spot> spots = Lists.map(needs, rows::spot);
        Value key = spots.get(0).key();
        if (key != null && Lists.all(spots, spot -> key.equals(spot.key()))) {
            PathTemplate entry = Steps.documentIn(under, requireNonNull(rows.key));
            return Step.Get.of(entry).withCommon(common).withBindings(Steps.bind(common.bindings(), entry, key));
        }
        List<Order> order = collection.order == null
                ? List.of()
                : List.of(new Order(FieldPath.of(collection.order), Direction.ASC));
        long limit = rows.field.length().limit().orElse(0);
        Step.Query query = Step.Query.of(under)
                .withOrderBy(order)
                .withLimit(limit > 0 ? Amount.of(limit) : null)
                .withCommon(common);
        if (!rows.atRoot) {
            return query;
        }
        List<Clause> ofParent = collection.parentIds.filters(
                query, pattern.actor(), document.segments().size() - 1);
        return query.withPath(rows.path.collection()).withWhere(ofParent).withBindings(Map.of());
    }

    private static Step.@Nullable Listen quiet(Step.@Nullable Listen listen) {
        return listen == null || listen.changes() == null ? listen : listen.withChanges(Amount.of(0));
    }
}
