package dev.firedraft.refactor;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.analysis.index.MissingIndex;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A refactoring that can say cheaply, before any work is done, why it cannot be made. */
public interface CheckedRefactoring extends Refactoring {
    /** Throws {@link EditRefused} at the first obstacle. It looks only at what touches the moved data. */
    void check(Usages usages);

    /** Takes the check as passed. */
    Outcome rewrite(Usages usages);

    @Override
    default Optional<String> obstacle(Usages usages) {
        try {
            check(usages);
            return Optional.empty();
        } catch (EditRefused refused) {
            return Optional.of(refused.reason());
        }
    }

    /** Only the whole analysis can tell for sure that no pattern is left denied or dangling, so it has the last word. */
    @Override
    default Outcome apply(Analysis analysis) {
        Usages usages = new Usages(analysis);
        check(usages);
        Outcome outcome = rewrite(usages);
        require(!outcome.model().equals(analysis.model()), "It would change nothing. Mend the model's errors first.");
        Optional<Finding> error = newError(analysis, Analysis.of(outcome.model(), analysis.scenario()));
        if (error.isPresent()) {
            throw new EditRefused(
                    "It would leave a fault to mend by hand. " + error.get().message());
        }
        return outcome;
    }

    /** The first error beyond those of its rule and pattern that there were before. */
    static Optional<Finding> newError(Analysis before, Analysis after) {
        Function<Finding, String> kind =
                error -> error.rule() + " " + error.place().pattern();
        List<String> known = new ArrayList<>(Lists.map(errors(before), kind));
        return Lists.first(errors(after), error -> !known.remove(kind.apply(error)));
    }

    private static List<Finding> errors(Analysis analysis) {
        return Stream.of(
                        ModelFaults.in(analysis),
                        analysis.accessFindings(),
                        Lists.map(
                                MissingIndex.in(analysis.indexes().file(), analysis.indexes()),
                                missing -> missing.finding(analysis.edition())))
                .flatMap(List::stream)
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }
}
