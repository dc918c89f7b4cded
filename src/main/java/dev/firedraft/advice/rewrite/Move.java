package dev.firedraft.advice.rewrite;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Refactoring;
import dev.firedraft.advice.UnindexedQuery;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.finding.Severity;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.edit.EditRefused;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A refactoring that can say cheaply, before any work is done, why it cannot be made. */
public interface Move extends Refactoring {
    /** Throws {@link EditRefused} at the first obstacle. It looks only at what touches the moved data. */
    void check(Survey survey);

    /** Takes the check as passed. */
    Outcome rewrite(Survey survey);

    default Optional<String> obstacle(Survey survey) {
        try {
            check(survey);
            return Optional.empty();
        } catch (EditRefused refused) {
            return Optional.of(refused.reason());
        }
    }

    /** Only the whole analysis can tell for sure that no pattern is left denied or dangling, so it has the last word. */
    @Override
    default Outcome apply(Analysis analysis) {
        Survey survey = new Survey(analysis);
        check(survey);
        Outcome outcome = rewrite(survey);
        require(!outcome.model().equals(analysis.model()), "It would change nothing. Mend the model's errors first.");
        Function<Finding, String> kind =
                error -> error.rule() + " " + error.place().pattern();
        List<String> known = new ArrayList<>(Lists.map(errors(analysis), kind));
        for (Finding error : errors(Analysis.of(outcome.model(), analysis.scenario()))) {
            require(known.remove(kind.apply(error)), "It would leave a fault to mend by hand. " + error.message());
        }
        return outcome;
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new EditRefused(otherwise);
        }
    }

    private static List<Finding> errors(Analysis analysis) {
        return Stream.of(
                        ModelFaults.in(analysis),
                        analysis.accessFindings(),
                        Lists.map(new UnindexedQuery().find(analysis), Advice::finding))
                .flatMap(List::stream)
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }
}
