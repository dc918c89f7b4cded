package dev.firedraft.verify.oracle;

import dev.firedraft.checks.written.RunningRules;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.Place;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Attempts;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Decides the requests on which hand-written rules have a say, by evaluating them. */
public record WrittenOracle(RunningRules rules) {
    public boolean hasRules() {
        return rules.hasWrittenRules();
    }

    /** What the grants say, corrected by the hand-written text. */
    Expectation amend(Supplier<Expectation> byGrants, Caller caller, Request request, Dataset data) {
        if (!hasRules()) {
            return byGrants.get();
        }
        List<Attempt> attempts = Attempts.of(caller, request, data, rules.stored());
        if (rules.isKept()) {
            return of(attempts);
        }
        Expectation granted = byGrants.get();
        return (granted.forbids() ? Lists.any(attempts, this::mayPassOwnText) : granted.custom())
                ? of(attempts)
                : granted;
    }

    private boolean mayPassOwnText(Attempt attempt) {
        return Decision.of(Lists.filter(Decision.applying(rules.all(), attempt), rules::isOwnText), attempt)
                        .answer()
                != Decision.Answer.DENIED;
    }

    public Expectation of(List<Attempt> attempts) {
        return Expectation.all(attempts.stream().map(attempt -> {
            Decision decision = Decision.of(rules.all(), attempt);
            return switch (decision.answer()) {
                case ALLOWED -> Expectation.ALLOWED;
                case UNKNOWN -> Expectation.CUSTOM;
                case DENIED ->
                    Expectation.refused(
                            Place.of(attempt.documents()),
                            "the hand-written rules, as Firedraft reads them, refuse it"
                                    + (decision.failure().isEmpty() ? "" : ": " + decision.failure()));
            };
        }));
    }

    /**
     * Changes what is stored, and the values that the request's first document gets, until the rules allow it.
     *
     * @param stated the fields whose written values have to stay
     * @return the first of its attempts, with the data in which all pass
     */
    public Optional<Attempt> passing(Caller caller, Request request, Dataset data, List<FieldPath> stated) {

        Optional<Attempt> first = Optional.empty();
        for (Attempt asked : Attempts.of(caller, request, data, rules.stored())) {
            Attempt start = asked.withData(first.map(Attempt::data).orElse(data));
            boolean mayEdit = first.isEmpty();
            Optional<Attempt> solved = Solver.allowed(
                    Decision.applying(rules.all(), start),
                    start,
                    attempt -> attempt.withData(start.data())
                                    .withEdits(start.edits())
                                    .equals(start)
                            && attempt.data().has(start.path()) == start.data().has(start.path())
                            && (attempt.edits().equals(start.edits())
                                    || (mayEdit && writesAlike(attempt, start, stated)))
                            && (rules.fitsModel(attempt) || !rules.fitsModel(start)));
            if (solved.isEmpty()) {
                return solved;
            }
            first = Optional.of(first.orElse(solved.get()).withData(solved.get().data()));
        }
        return first;
    }

    private static boolean writesAlike(Attempt changed, Attempt start, List<FieldPath> stated) {
        Function<Attempt, Set<String>> named = attempt ->
                Set.copyOf(Lists.map(attempt.edits(), edit -> edit.field().first()));
        return (start.operation() == Operation.CREATE || named.apply(changed).equals(named.apply(start)))
                && Lists.none(stated, field -> changed.written().differsIn(field, start.written()));
    }
}
