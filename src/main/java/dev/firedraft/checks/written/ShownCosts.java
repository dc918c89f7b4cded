package dev.firedraft.checks.written;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.AttemptWords;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;

/** Finds requests that meet a hand-written condition, and take more than Firestore evaluates. */
final class ShownCosts {
    /** A smaller condition cannot come near the limit, even if all of it runs. */
    private static final int SMALL = Limits.RULE_EXPRESSIONS / 3;

    private static final int WAYS = 8;

    private ShownCosts() {}

    static List<Finding> in(RunningRules rules) {
        return Lists.found(
                rules.all().statements(),
                statement -> Lists.firstFound(
                        List.copyOf(statement.allow().operations()),
                        operation -> rules.isWritten(statement, operation) && mayRunOut(statement)
                                ? shown(rules, statement, operation)
                                : Optional.empty()));
    }

    private static boolean mayRunOut(Statement statement) {
        return statement.size() > SMALL
                || Lists.distinct(Lists.filter(statement.meaning().flatten(), term -> term.kind() == Term.Kind.PATH))
                                .size()
                        > Limits.RULE_LOOKUPS;
    }

    private static Optional<Finding> shown(RunningRules rules, Statement statement, Operation operation) {
        return rules.someRequest(statement, operation)
                .flatMap(start -> Lists.firstFound(Solver.ways(statement, start, rules::isPlausible, WAYS), way -> {
                    Decision decision = Decision.of(List.of(statement), way);
                    String excess = decision.documents().size() > Limits.RULE_LOOKUPS
                            ? "looks up " + decision.documents().size() + " documents, and Firestore allows "
                                    + Limits.RULE_LOOKUPS
                            : decision.expressions() > Limits.RULE_EXPRESSIONS
                                    ? "takes about " + Figures.number(decision.expressions())
                                            + " expressions, and Firestore allows "
                                            + Figures.number(Limits.RULE_EXPRESSIONS)
                                    : "";
                    return Optional.of(rules.at(
                                    statement,
                                    FindingType.RULES_BUDGET.at(
                                            rules.placeOf(statement),
                                            "A request to " + Words.of(operation) + " " + rules.nameOf(statement)
                                                    + " can run out of room",
                                            rules.ruleOf(statement) + " " + excess
                                                    + ", so it refuses a request that meets it. " + AttemptWords.of(way)
                                                    + ". Put the cheap tests first, or split the rule.")))
                            .filter(any -> !excess.isEmpty());
                }));
    }
}
