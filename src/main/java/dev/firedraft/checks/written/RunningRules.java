package dev.firedraft.checks.written;

import dev.firedraft.access.ModelTypes;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The rules of a model as they would run, and which of their statements somebody wrote by hand. */
public final class RunningRules {
    private final Policy policy;
    private final RuleStatements all;

    /** The line of the generated file after which {@code customRules} stands. */
    private final int customFrom;

    /** The same for the model's matches, which come just before that. */
    private final int matchesFrom;

    public RunningRules(Policy policy, GeneratedRules rules) {
        this.policy = policy;
        all = rules.statements(policy.schema().model().database().id());
        List<String> lines = Lists.map(rules.text().lines().toList(), String::strip);
        ToIntFunction<String> after = marker -> lines.contains(marker) ? lines.indexOf(marker) + 1 : Integer.MAX_VALUE;
        customFrom = isKept() ? 0 : after.applyAsInt(RulesMarkers.CUSTOM);
        matchesFrom = after.applyAsInt(RulesMarkers.MATCHES);
    }

    Policy policy() {
        return policy;
    }

    public RuleStatements all() {
        return all;
    }

    public boolean isKept() {
        return policy.customRules().wholeFile().isPresent();
    }

    /** Whether it stands in the rules file, in {@code customRules} or in {@code matches}, and so is no collection's grant. */
    public boolean isOwnText(Statement statement) {
        return statement.allow().line() > Math.min(customFrom, matchesFrom);
    }

    /** Whether it does, or holds a grant that has to be evaluated. */
    public boolean isWritten(Statement statement, Operation operation) {
        return isOwnText(statement)
                || statement
                        .collection()
                        .flatMap(policy::guardAt)
                        .filter(guard -> Lists.any(guard.permits(operation), Permit::isCustom))
                        .isPresent();
    }

    /** A request for a document that the statement guards, by a caller who is signed out. */
    public Optional<Attempt> someRequest(Statement statement, Operation operation) {
        return statement.someDocuments().map(documents -> Examples.at(documents, operation, stored()));
    }

    public Stored stored() {
        return new Stored(policy.schema().model().database().id(), Instant.now());
    }

    /** Whether an ordinary user could send it, to a database that fits the model. */
    boolean isPlausible(Attempt attempt) {
        return (attempt.uid() == null || Examples.UID.equals(attempt.uid()))
                && attempt.alongside().isEmpty()
                && fitsModel(attempt);
    }

    public boolean fitsModel(Attempt attempt) {
        return new ModelTypes(policy.schema()).fit(attempt);
    }

    public boolean hasWrittenRules() {
        return policy.hasWrittenRules();
    }

    /** {@code posts/{id}}, or the match as it is written where it guards more. */
    public String nameOf(Statement statement) {
        return statement.isCatchAll()
                ? "every document"
                : collectionOf(statement).map(PathTemplate::toString).orElse(String.join("/", statement.path()));
    }

    Optional<PathTemplate> collectionOf(Statement statement) {
        return statement
                .collection()
                .flatMap(policy.schema().stored()::document)
                .map(CollectionDef::path);
    }

    /** {@code The rule at line 12 of firestore.rules}. */
    String ruleOf(Statement statement) {
        return statement.allow().line() > customFrom
                ? "The rule at "
                        + policy.customRules().placeOf(statement.allow().line() - customFrom)
                : isOwnText(statement)
                        ? "The match " + MatchPaths.plain(statement.path())
                        : "A grant of " + nameOf(statement);
    }

    public Place placeOf(Statement statement) {
        return new Place(collectionOf(statement).orElse(null), null, null);
    }

    Finding at(Statement statement, Finding finding) {
        return finding.atLine(isKept() ? statement.allow().line() : 0);
    }
}
