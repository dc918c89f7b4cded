package dev.firedraft.review;

import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** The last word on every refactoring: none may leave the rules open by a new error. Some of those show only in the written rules. */
final class OpenRules {
    private OpenRules() {}
    /** Throws {@link EditRefused} at the first error of a rule beyond as many as there were. */
    static void requireNoNew(AccessJudge before, AccessJudge after) {
        List<Finding> now = errors(after);
        if (now.isEmpty()) {
            return;
        }
        List<FindingType> known = new ArrayList<>(Lists.map(errors(before), Finding::type));
        Lists.first(now, error -> !known.remove(error.type())).ifPresent(error -> {
            throw new EditRefused("It would leave the rules open. " + error.message());
        });
    }

    private static List<Finding> errors(AccessJudge judge) {
        return Lists.filter(
                Lists.union(
                        judge.findings(),
                        RulesGenerator.generate(judge.policy()).findings()),
                finding ->
                        finding.severity() == Severity.ERROR && finding.type().leavesRulesOpen());
    }
}
