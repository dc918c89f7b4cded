package dev.firedraft.checks.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.AddFilters;
import dev.firedraft.refactor.workload.ChunkList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Offers, for a query that the rules refuse, each set of filters that would prove one of its grants, or shorter lists. */
public final class DeniedQuery implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        return StepRefs.validQueries(analysis)
                .filter(ref -> ref.estimate().access().verdict() == StepAccess.Verdict.DENIED)
                .map(ref -> new Advice(
                        analysis.judge()
                                .denied(
                                        ref.pattern(),
                                        ref.step(),
                                        ref.estimate().access().reason()),
                        fixes(analysis, ref)))
                .toList();
    }

    private static List<Refactoring> fixes(Analysis analysis, StepRef ref) {
        boolean forItsLength =
                analysis.judge().judge(ref.pattern()).get(ref.position()).verdict() != StepAccess.Verdict.DENIED;
        return forItsLength ? chunks(analysis, ref) : filters(analysis, ref);
    }

    /** The ids of an or cannot be cut into chunks. */
    private static List<Refactoring> chunks(Analysis analysis, StepRef ref) {
        ChunkList chunks = ChunkList.of(analysis, ref);
        boolean helps = chunks.obstacle(new Usages(analysis)).isEmpty()
                && ref.estimate()
                        .access()
                        .perId()
                        .refusal(requireNonNull(chunks.estimate(analysis).query())
                                .shape())
                        .isEmpty();
        return helps ? List.of(chunks) : List.of();
    }

    /** A filter on the caller turns a shared list into a private one, so it comes last. */
    private static List<Refactoring> filters(Analysis analysis, StepRef ref) {
        return ref.estimate().collections().stream()
                .flatMap(path -> analysis.policy().guardAt(path).stream())
                .flatMap(guard -> guard.permits(Operation.LIST).stream())
                .sorted(Comparator.comparing(permit -> !permit.admitsStrangers()))
                .map(permit -> new AddFilters(ref, missing(permit, StepRefs.query(ref))))
                .distinct()
                .filter(fix -> fix.getsThrough(analysis.judge()))
                .map(Refactoring.class::cast)
                .toList();
    }

    /** A field that the query filters already gets no second filter, with which it might match nothing. */
    private static List<Clause.Compare> missing(Permit permit, Step.Query query) {
        Set<FieldPath> filtered =
                Clause.comparisons(query.where()).map(Clause.Compare::field).collect(toSet());
        return permit.conditions().stream()
                .flatMap(condition -> proof(condition).stream())
                .filter(filter -> !filtered.contains(filter.field()))
                .toList();
    }

    /** None for a map keyed by uid, where the filter's value and its index are the designer's to choose. */
    private static Optional<Clause.Compare> proof(Condition condition) {
        if (!(condition instanceof Condition.OnField on)
                || on.document() != null
                || CallerKey.in(on.field()).isPresent()
                || on.test().equals(new FieldTest.HasCaller(true))) {
            return Optional.empty();
        }
        return Optional.of(new Clause.Compare(
                on.field(),
                on.test() instanceof FieldTest.HasCaller ? Operator.ARRAY_CONTAINS : Operator.EQUAL,
                on.test() instanceof FieldTest.Is is ? is.value() : new Value.Caller()));
    }
}
