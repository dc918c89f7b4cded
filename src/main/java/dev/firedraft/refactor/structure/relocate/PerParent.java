package dev.firedraft.refactor.structure.relocate;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.ParentIds;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A query of a subcollection that runs once for each result of an earlier step.
 *
 * @param query the step, with the id that it loops over bound
 * @param position where in its path the id stands that changes from run to run
 */
public record PerParent(StepRef ref, Step.Query query, StepRef parents, CollectionDef collection, int position) {
    /** The most values that an {@code in} takes. */
    private static final long CHUNK = 30;

    public static Optional<PerParent> of(Analysis analysis, StepRef ref) {
        if (!(ref.step() instanceof Step.Query written)
                || written.scope() != QueryScope.COLLECTION
                || written.common().forEach().isEmpty()) {
            return Optional.empty();
        }
        StepRef parents = ref.named(written.common().forEach()).orElse(null);
        if (parents == null) {
            return Optional.empty();
        }
        Step.Query query = boundTo(parents, written);
        List<CollectionDef> read = analysis.catalog().queriedBy(query);
        OptionalInt position = IntStream.range(
                        0, query.path().collection().segments().size())
                .filter(at -> Steps.idAt(query, at) instanceof Value.StepResult result
                        && result.stepId().equals(query.common().forEach()))
                .max();
        if (read.size() != 1 || position.isEmpty() || !read.get(0).path().isWildcardAt(position.getAsInt())) {
            return Optional.empty();
        }
        return Optional.of(new PerParent(ref, query, parents, read.get(0), position.getAsInt()));
    }

    /** A loop over an ancestor's documents means each one's id, even where the step leaves that wildcard unbound. */
    private static Step.Query boundTo(StepRef parents, Step.Query query) {
        List<String> segments = query.path().collection().segments();
        Map<String, Value> bindings = new LinkedHashMap<>(query.common().bindings());
        for (PathTemplate parent : parents.collections()) {
            int last = parent.segments().size() - 1;
            if (last < segments.size()
                    && query.path().isWildcardAt(last)
                    && segments.get(last - 1).equals(parent.collectionId())) {
                bindings.putIfAbsent(
                        FieldOrWildcard.at(query.path(), last).name(),
                        Steps.idOf(query.common().forEach()));
            }
        }
        return query.withCommon(query.common().withBindings(bindings));
    }

    void check(Usages usages) {
        require(
                query.aggregate().isEmpty(),
                "One aggregation cannot give a figure for each parent. Keep a counter in the parent.");
        require(
                query.offset() == null && !query.cursor() && query.nearest() == null && query.near() == null,
                "It pages or searches under each parent.");
        require(!collection.path().isSingleDocument(), "There is only one such document under each parent.");
        require(
                takesAll() || Steps.hasRoomForList(query),
                "It has a list or an or of its own, which leaves no room for the list of parents.");
        ParentIds ids = new ParentIds(usages, collection);
        require(
                Lists.none(query.where(), this::variesByRun) && (ids.isUnique(position) || !hasLoopedAncestor()),
                "More than the parent's id differs from run to run.");
        require(ids.names().lastKey() == position, "It fixes an id below the one that it loops over.");
    }

    /** The one query, on any collection that holds the parent's id in a field. */
    Step.Query merged(ParentIds ids, Notes notes) {
        Value each = Steps.idAt(query, position);
        List<Clause> filters = new ArrayList<>(ids.filters(query, ref.actor(), takesAll() ? position - 2 : position));
        filters.removeIf(clause -> clause instanceof Clause.Compare filter && isLooped(filter.value()));
        if (!takesAll()) {
            filters.add(new Clause.Compare(FieldPath.of(ids.name(position)), Operator.IN, each));
        }
        if (!Steps.isUnlimited(query)) {
            notes.note("One query cannot limit each parent's share, so " + ref.who() + " reads all their "
                    + collection.collectionId()
                    + " and trims them in the app. That costs more wherever a parent has more than the old limit.");
        }
        Step.Listen listen = query.listen();
        Amount runs = AmountArithmetic.of(ref.runs().typical());
        Amount changes = listen == null ? null : listen.changes();
        return query.withWhere(Lists.concat(filters, query.where()))
                .withLimit(null)
                .withLimitToLast(null)
                .withReturns(Spread.NONE)
                .withChunkSize(!takesAll() && ref.runs().max() > CHUNK ? Long.valueOf(CHUNK) : query.chunkSize())
                .withListen(
                        listen == null || changes == null
                                ? listen
                                : listen.withChanges(AmountArithmetic.product(changes, runs)))
                .withCommon(query.common().withForEach("").withBindings(Map.of()));
    }

    /** Puts the merged query in place. A step that runs for each of its results takes the parent's id from that result. */
    Model replaced(Model model, Step.Query merged, ParentIds ids) {
        String id = merged.id();
        Value parent = Steps.idAt(query, position);
        Value ofResult = new Value.StepResult(id, FieldPath.of(ids.name(position)));
        UnaryOperator<Step> change =
                step -> !id.isEmpty() && step.common().forEach().equals(id)
                        ? Parts.values(step, value -> value.equals(parent) ? ofResult : value)
                        : step;
        return PatternEdits.update(
                model,
                ref.pattern().name(),
                pattern -> Parts.steps(StepEdits.replace(pattern, ref.position(), merged), change));
    }

    /** Whether the earlier step lists every parent there is, so that no list of them is needed. */
    private boolean takesAll() {
        return parents.step() instanceof Step.Query all
                && all.scope() == QueryScope.COLLECTION
                && all.common().forEach().isEmpty()
                && all.isUnfiltered()
                && all.orderBy().isEmpty()
                && Steps.isUnlimited(all)
                && all.offset() == null
                && !all.cursor()
                && all.path().collection().segments().size() == position
                && Steps.address(all, position).equals(Steps.address(query, position))
                && Steps.idAt(query, position).equals(Steps.idOf(all.id()));
    }

    private boolean hasLoopedAncestor() {
        return Lists.any(Steps.address(query, position), this::isLooped);
    }

    private boolean variesByRun(Clause clause) {
        return Clause.comparisons(List.of(clause))
                .flatMap(filter -> filter.value().flatten())
                .anyMatch(this::isLooped);
    }

    private boolean isLooped(Value value) {
        return value instanceof Value.StepResult result
                && (result.stepId().equals(parents.id())
                        || ref.named(result.stepId())
                                .filter(source ->
                                        source.runs().times(source.results()).max() > 1)
                                .isPresent());
    }
}
