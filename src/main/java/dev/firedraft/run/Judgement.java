package dev.firedraft.run;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.eval.Evaluator;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What the rules make of one call to Firestore.
 *
 * @param attempt the part of the call that decides: the first that is refused, or else the first
 * @param lookups the documents that the rules read, which are billed
 */
public record Judgement(Attempt attempt, Decision decision, List<PathTemplate> lookups) {
    /** @param attempts one at least */
    static Judgement of(RuleStatements rules, List<Attempt> attempts) {
        List<Decision> decisions = Lists.map(attempts, attempt -> Decision.of(rules, attempt));
        List<Decision.Answer> answers = Lists.map(decisions, Decision::answer);
        int at = Math.max(
                0,
                answers.indexOf(
                        answers.contains(Decision.Answer.DENIED) ? Decision.Answer.DENIED : Decision.Answer.UNKNOWN));
        return new Judgement(
                attempts.get(at), decisions.get(at), Lists.distinct(Lists.flatMap(decisions, Decision::documents)));
    }

    public Decision.Answer answer() {
        return decision.answer();
    }

    /** As they are written in the rules: the way that lets it through, or each test that stops it. */
    public List<Term> deciding() {
        List<Statement> tried = decision.tried();
        return Lists.distinct(Lists.flatMap(
                answer() == Decision.Answer.ALLOWED ? tried.subList(tried.size() - 1, tried.size()) : tried,
                new Evaluator(attempt)::deciding));
    }

    /** Whole sentences. */
    public String reason() {
        String asked = Words.of(attempt.operation()) + " "
                + (attempt.operation() == Operation.LIST
                        ? String.join("/", attempt.path().collection())
                        : attempt.path());
        if (decision.tried().isEmpty()) {
            return "No rule lets a client " + asked + ".";
        }
        return switch (answer()) {
            case ALLOWED ->
                "The rule at line "
                        + decision.tried()
                                .get(decision.tried().size() - 1)
                                .allow()
                                .line() + " lets this caller " + asked + ".";
            case UNKNOWN ->
                "Firedraft cannot tell whether the rules let this caller " + asked
                        + ". Verify runs them on the emulator.";
            case DENIED ->
                "The rules do not let this caller " + asked
                        + (decision.runsOut() ? ", since " + decision.failure() : needs()) + ".";
        };
    }

    private String needs() {
        List<String> tests =
                Lists.map(deciding(), term -> StringUtils.abbreviate(StringUtils.normalizeSpace(term.source()), 90));
        return ". " + (tests.size() == 1 ? "This fails: " : "These fail: ") + String.join("; ", Lists.take(tests, 3))
                + (tests.size() > 3 ? "; and " + (tests.size() - 3) + " more" : "");
    }
}
