package dev.firedraft.checks.access;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.access.AddGrant;
import dev.firedraft.refactor.access.RunOnServer;
import dev.firedraft.refactor.workload.ChunkList;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Offers, for each step that the rules refuse, the changes to it that would pass, then the grant that it lacks, and then a server. */
public final class DeniedStep implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        return StepRef.in(analysis)
                .filter(ref -> ref.estimate().access().verdict() == StepAccess.Verdict.DENIED)
                .map(ref -> new Advice(finding(analysis, ref), new LazyFixes(() -> fixes(analysis, ref))))
                .toList();
    }

    private static Finding finding(Analysis analysis, StepRef ref) {
        String reason = ref.estimate().access().reason();
        return analysis.judge().denied(ref.pattern(), ref.step(), reason);
    }

    private static List<Refactoring> fixes(Analysis analysis, StepRef ref) {
        boolean forItsLength = !isDenied(analysis.judge(), ref.pattern(), ref);
        List<Refactoring> fixes = new ArrayList<>();
        if (ref.validPlan().isPresent()) {
            fixes.addAll(forItsLength ? chunks(analysis, ref) : filters(analysis, ref));
        }
        if (!forItsLength) {
            fixes.addAll(grants(analysis, ref));
        }
        fixes.add(new RunOnServer(ref));
        return List.copyOf(fixes);
    }

    /** A grant for everybody is offered beside one for an owner only to a get, which may well be of somebody else's document. */
    private static List<AddGrant> grants(Analysis analysis, StepRef ref) {
        List<AddGrant> passing = Lists.filter(AddGrant.candidates(analysis, ref), fix -> mends(fix, analysis, ref));
        List<AddGrant> owners = Lists.filter(passing, AddGrant::namesOwner);
        if (owners.isEmpty()) {
            return Lists.take(passing, 1);
        }
        return ref.step() instanceof Step.Get ? Lists.union(owners, passing) : owners;
    }

    private static boolean mends(CheckedRefactoring fix, Analysis analysis, StepRef ref) {
        Model changed = fix.rewrite(new Usages(analysis)).model();
        Analysis after = Analysis.of(changed, analysis.scenario());
        return !isDenied(after.judge(), changed.pattern(ref.pattern().name()).orElseThrow(), ref)
                && CheckedRefactoring.newError(analysis, after).isEmpty();
    }

    private static boolean isDenied(AccessJudge judge, AccessPattern pattern, StepRef ref) {
        List<StepAccess> verdicts = judge.judge(pattern);
        return ref.position() >= verdicts.size() || verdicts.get(ref.position()).verdict() == StepAccess.Verdict.DENIED;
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
        return ref.collections().stream()
                .flatMap(path -> analysis.policy().guardAt(path).stream())
                .flatMap(guard -> guard.permits(Operation.LIST).stream())
                .sorted(Comparator.comparing(permit -> !permit.admitsStrangers()))
                .map(permit -> new AddFilters(ref, missing(permit, ref.query())))
                .distinct()
                .filter(fix -> fix.getsThrough(analysis.judge()))
                .map(Refactoring.class::cast)
                .toList();
    }

    /** A field that the query filters already gets no second filter, with which it might match nothing. */
    private static List<Clause.Compare> missing(Permit permit, Step.Query query) {
        Set<FieldPath> filtered =
                Clause.comparisons(query.where()).map(Clause.Compare::field).collect(toSet());
        return Lists.filter(
                Lists.found(permit.conditions(), DeniedStep::proof), filter -> !filtered.contains(filter.field()));
    }

    /** None for a map keyed by uid, where the filter's value and its index are the designer's to choose. */
    private static Optional<Clause.Compare> proof(Condition condition) {
        if (!(condition instanceof Condition.OnField on)
                || on.document() != null
                || CallerKey.in(on.field()).isPresent()) {
            return Optional.empty();
        }
        Value caller = new Value.Caller();
        return Optional.ofNullable(on.test()
                .match(
                        isCaller -> new Clause.Compare(on.field(), Operator.EQUAL, caller),
                        has -> has.asKey() ? null : new Clause.Compare(on.field(), Operator.ARRAY_CONTAINS, caller),
                        is -> is.values().size() == 1
                                ? new Clause.Compare(
                                        on.field(), Operator.EQUAL, is.values().get(0))
                                : new Clause.Compare(on.field(), Operator.IN, new Value.ListOf(is.values())),
                        contains -> new Clause.Compare(on.field(), Operator.ARRAY_CONTAINS, contains.value()),
                        present -> null,
                        same -> null));
    }

    /** Narrows a query to documents that the rules let its caller read. */
    private record AddFilters(StepRef ref, List<Clause.Compare> filters) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Filter by " + described();
        }

        @Override
        public void check(Usages usages) {
            require(getsThrough(usages.analysis().judge()), "The rules would still refuse the query.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            return Outcome.of(
                    ref.replacePattern(usages.model(), narrowed()),
                    ref.who() + " now gets only the documents where " + described()
                            + ". Add the same to the query in your app. If it needs the others too, widen the grant instead.");
        }

        boolean getsThrough(AccessJudge judge) {
            return judge.judge(narrowed()).get(ref.position()).verdict() == StepAccess.Verdict.ALLOWED;
        }

        private AccessPattern narrowed() {
            Step.Query query = ref.query();
            List<Clause> where = Lists.concat(query.where(), filters);
            return ref.patternWith(query.withWhere(where));
        }

        private String described() {
            return Lists.join(
                    filters,
                    filter -> filter.field() + " " + filter.operator().symbol() + " "
                            + filter.value().describe(),
                    " and ");
        }
    }
}
