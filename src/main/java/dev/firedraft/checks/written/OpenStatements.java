package dev.firedraft.checks.written;

import dev.firedraft.access.Permit;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Evaluator;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds the hand-written statements that let a stranger write, or do anything to every document. */
final class OpenStatements {
    private static final TermPattern BEFORE = new TermPattern("request.time < _");
    private static final TermPattern UNTIL = new TermPattern("request.time <= _");

    private final RunningRules rules;
    private final Statement statement;

    /** When the statement stops letting anybody through, as that of test mode does. */
    private final Optional<Instant> end;

    private OpenStatements(RunningRules rules, Statement statement) {
        this.rules = rules;
        this.statement = statement;
        end = rules.someRequest(statement, Operation.GET)
                .flatMap(request -> Lists.firstFound(statement.meaning().joinedBy("&&"), test -> {
                    Term ordered = test.is(">") || test.is(">=")
                            ? test.part(1).op(test.text().replace('>', '<'), test.part(0))
                            : test;
                    return BEFORE.first(ordered)
                            .or(() -> UNTIL.first(ordered))
                            .filter(time -> !time.names().contains("request"))
                            .map(time -> new Evaluator(request).of(time) instanceof RuleValue.Time known
                                    ? known.value()
                                    : null);
                }));
    }

    static List<Finding> in(RunningRules rules) {
        return Lists.found(rules.all().statements(), statement -> new OpenStatements(rules, statement).finding());
    }

    private Optional<Finding> finding() {
        List<Operation> looked = Lists.filter(
                List.copyOf(statement.allow().operations()),
                operation -> rules.isWritten(statement, operation)
                        && (statement.isCatchAll() || Operation.WRITE.contains(operation)));
        List<Operation> anyone = Lists.filter(looked, operation -> admits(operation, false));
        if (!anyone.isEmpty()) {
            return finding("Anyone", anyone, "That takes no sign-in, so a script can do it at your cost.");
        }
        // To create a document of one's own, or to change some named fields, is what a user is there for.
        boolean namesFields = statement.meaning().names().contains("diff");
        List<Operation> users = Lists.filter(
                looked,
                operation -> (statement.isCatchAll()
                                || operation == Operation.DELETE
                                || (operation == Operation.UPDATE && !namesFields))
                        && admits(operation, true));
        return users.isEmpty()
                ? Optional.empty()
                : finding(
                        "Any signed-in user",
                        users,
                        "That includes other people's documents, and anybody can sign up.");
    }

    private Optional<Finding> finding(String who, List<Operation> operations, String harm) {
        if (!rules.isOwnText(statement)
                && Lists.all(
                        operations,
                        operation -> statement
                                .collection()
                                .flatMap(rules.policy()::guardAt)
                                .filter(guard -> Lists.any(guard.permits(operation), Permit::admitsStrangers))
                                .isPresent())) {
            return Optional.empty();
        }
        String doing = Operation.methods(Set.copyOf(operations)).replace("read, write", "read and write") + " "
                + rules.nameOf(statement);
        Optional<String> day =
                end.map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC).toString());
        if (end.filter(time -> time.isBefore(rules.stored().now())).isPresent()) {
            return Optional.of(
                    rules.at(
                            statement,
                            FindingType.OPEN_WRITE.at(
                                    rules.placeOf(statement),
                                    "A rule for test mode ran out on " + day.orElseThrow(),
                                    rules.ruleOf(statement) + " let " + who.toLowerCase(Locale.ROOT) + " " + doing
                                            + " until then, and now refuses everything. Do not move the date: replace it with rules that say who may do what.")));
        }
        return Optional.of(rules.at(
                statement,
                FindingType.OPEN_WRITE.at(
                        statement.isCatchAll() ? Severity.ERROR : Severity.WARNING,
                        rules.placeOf(statement),
                        who + " can " + doing
                                + day.map(date -> " until " + date).orElse(""),
                        rules.ruleOf(statement) + " allows it"
                                + (statement.isCatchAll()
                                        ? ", and matches add up, so no other rule narrows it. "
                                        : ". ")
                                + harm
                                + day.map(
                                                date ->
                                                        " From that day on it refuses everything, and an app that relies on it stops working.")
                                        .orElse("")
                                + " Say who may do it, such as an owner or a member.")));
    }

    private boolean admits(Operation operation, boolean signedIn) {
        return rules.someRequest(statement, operation)
                .map(start -> end.map(time ->
                                start.withStored(new Stored(start.stored().database(), time.minusSeconds(1))))
                        .orElse(start))
                .flatMap(start -> Solver.allowed(
                        List.of(statement),
                        start,
                        attempt -> (signedIn || attempt.uid() == null)
                                && rules.isPlausible(attempt)
                                && isStranger(attempt)))
                .isPresent();
    }

    /** Nothing that is stored, and no claim, says anything of the caller. */
    private static boolean isStranger(Attempt attempt) {
        return attempt.claims().entries().keySet().stream()
                        .allMatch(claim -> claim.equals("firebase") || claim.equals("email_verified"))
                && !Examples.namesCaller(attempt.path())
                && Lists.none(
                        attempt.data().documents(),
                        document -> Examples.namesCaller(document.path()) || Examples.namesCaller(document.data()));
    }
}
