package dev.firedraft.rules.eval;

import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * What some statements make of a request.
 *
 * @param tried those that were evaluated, in order; where it is allowed, the last is the one that allows it
 * @param failure why one of them failed, if one did
 */
public record Decision(Answer answer, List<Statement> tried, String failure, List<Lookup> lookups, int expressions) {
    public enum Answer {
        ALLOWED,
        DENIED,
        UNKNOWN
    }

    /** Production may count a little differently from the emulator, so near a limit there is no answer. */
    private static final double MARGIN = 0.1;

    public static Decision of(RuleStatements rules, Inputs request) {
        return of(applying(rules, request), request);
    }

    /** The statements that have a say. */
    public static List<Statement> applying(RuleStatements rules, Inputs request) {
        return Lists.filter(
                request.isOfGroup()
                        ? rules.coveringGroup(request.documents().collectionId())
                        : rules.covering(request.documents()),
                statement -> statement.allows(request.operation()));
    }

    public static Decision of(List<Statement> statements, Inputs request) {
        Evaluator evaluator = new Evaluator(request);
        List<Statement> tried = new ArrayList<>();
        Answer answer = Answer.DENIED;
        String failure = "";
        for (Statement statement : statements) {
            RuleValue value = evaluator.of(statement);
            tried.add(statement);
            failure = failure.isEmpty() && value instanceof RuleValue.Failure failed ? failed.reason() : failure;
            if (value.equals(RuleValue.Bool.TRUE)) {
                answer = Answer.ALLOWED;
                break;
            }
            answer = value.outcomes().contains(RuleValue.Outcome.TRUE) ? Answer.UNKNOWN : answer;
        }
        Decision decision =
                new Decision(answer, List.copyOf(tried), failure, evaluator.lookups(), evaluator.expressions());
        if (answer != Answer.ALLOWED || !decision.isOver(1 - MARGIN)) {
            return decision;
        }
        // Firestore does not say in which order it tries statements, so only a lone one is sure to run out.
        return decision.with(statements.size() == 1 && decision.isOver(1 + MARGIN) ? Answer.DENIED : Answer.UNKNOWN);
    }

    /** Whether its conditions hold, and Firestore's limits are sure to refuse it all the same. */
    public boolean runsOut() {
        return answer == Answer.DENIED && failure.equals(RUNS_OUT);
    }

    private static final String RUNS_OUT = "it passes Firestore's limits for one request";

    private Decision with(Answer limited) {
        return new Decision(limited, tried, RUNS_OUT, lookups, expressions);
    }

    /** The distinct documents that it reads. */
    public List<PathTemplate> documents() {
        return Lists.distinct(Lists.map(lookups, Lookup::path));
    }

    private boolean isOver(double share) {
        return expressions > Limits.RULE_EXPRESSIONS * share
                || (share < 1 ? lookups.size() : documents().size()) > Limits.RULE_LOOKUPS;
    }
}
