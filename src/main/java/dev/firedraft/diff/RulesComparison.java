package dev.firedraft.diff;

import dev.firedraft.access.ModelTypes;
import dev.firedraft.access.Policy;
import dev.firedraft.access.WrittenPermits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.GrantWords;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares two models by the rules that they would run, so that hand-written text counts for what it does. */
public final class RulesComparison {
    private static final int WAYS = 16;

    private final Policy before;
    private final Policy after;
    private final RuleStatements earlier;
    private final RuleStatements later;

    public RulesComparison(Policy before, Policy after) {
        this.before = before;
        this.after = after;
        earlier = statementsOf(before);
        later = statementsOf(after);
    }

    private static RuleStatements statementsOf(Policy policy) {
        return RulesGenerator.generate(policy)
                .statements(policy.schema().model().database().id());
    }

    /** What changes where hand-written text has a say. What cannot be shown to be no wider counts as gained. */
    List<AccessChange> changes() {
        if (before.customRules().isOpaque() || after.customRules().isOpaque()) {
            return before.customRules().text().equals(after.customRules().text())
                    ? List.of()
                    : List.of(new AccessChange(
                            true, null, "Hand-written rules changed that cannot be read, so anything may be open"));
        }
        return Lists.concat(beyond(true), beyond(false));
    }

    private List<AccessChange> beyond(boolean gained) {
        Policy policy = gained ? after : before;
        Map<List<Object>, Set<Operation>> operations = new LinkedHashMap<>();
        for (PathTemplate region : regions()) {
            for (Operation operation : Lists.filter(
                    List.of(Operation.values()),
                    one -> before.isWritten(region, one) || after.isWritten(region, one))) {
                for (Statement statement :
                        notWithin(gained ? later : earlier, gained ? earlier : later, region, operation)) {
                    boolean shown = example(
                                    statement,
                                    gained ? later : earlier,
                                    gained ? earlier : later,
                                    region,
                                    operation,
                                    policy)
                            .isPresent();
                    if (shown || gained) {
                        operations
                                .computeIfAbsent(
                                        List.of(
                                                region,
                                                who(policy, statement, region, operation)
                                                        + (shown
                                                                ? ""
                                                                : " (perhaps: no request was found that shows it)")),
                                        key -> EnumSet.noneOf(Operation.class))
                                .add(operation);
                    }
                }
            }
        }
        return operations.entrySet().stream()
                .map(entry -> new AccessChange(
                        gained,
                        (PathTemplate) entry.getKey().get(0),
                        Lists.join(List.copyOf(entry.getValue()), Words::of, ", ") + ": "
                                + entry.getKey().get(1)))
                .toList();
    }

    private static String who(Policy policy, Statement statement, PathTemplate region, Operation operation) {
        CollectionDef collection = policy.schema().stored().document(region).orElse(CollectionDef.at(region));
        boolean ownText = Lists.any(
                policy.customRules().allowing(region, operation),
                one -> one.meaning().equals(statement.meaning()));
        return String.join(
                "; or ",
                ownText
                        ? new WrittenPermits(policy.schema(), collection, operation).words(statement)
                        : Lists.distinct(Lists.map(
                                policy.permits(collection, operation), permit -> GrantWords.of(permit.grant()))));
    }

    /** One for each collection and operation where one is found. */
    public List<Widening> widenings() {
        return Lists.flatMap(
                regions(),
                region -> Lists.found(
                        List.of(Operation.values()),
                        operation -> Lists.firstFound(
                                        notWithin(later, earlier, region, operation),
                                        statement -> example(statement, later, earlier, region, operation, after))
                                .map(request -> new Widening(region, request))));
    }

    /** The collections of both models, and what their rules reach beyond those. */
    private List<PathTemplate> regions() {
        Set<String> shapes = new HashSet<>();
        return Stream.of(
                        Lists.map(after.schema().stored().collections(), CollectionDef::path),
                        Lists.map(before.schema().stored().collections(), CollectionDef::path),
                        Lists.found(
                                Lists.concat(
                                        after.customRules().statements().statements(),
                                        before.customRules().statements().statements()),
                                Statement::someDocuments))
                .flatMap(List::stream)
                .filter(path -> shapes.add(path.shape()))
                .toList();
    }

    private static List<Statement> notWithin(
            RuleStatements these, RuleStatements others, PathTemplate region, Operation operation) {
        Term allowed = Statement.anyOf(others.covering(region), region, operation);
        return Lists.filter(
                these.covering(region),
                statement -> statement.allows(operation)
                        && !Logic.implies(statement.meaning(region, operation), allowed, Term.TRUE));
    }

    private static Optional<Attempt> example(
            Statement statement,
            RuleStatements allowing,
            RuleStatements refusing,
            PathTemplate region,
            Operation operation,
            Policy policy) {
        Attempt start = Examples.at(
                region, operation, new Stored(policy.schema().model().database().id(), Instant.now()));
        ModelTypes types = new ModelTypes(policy.schema());
        List<Solver.Goal> refused = Lists.map(
                Decision.applying(refusing, start),
                other -> new Solver.Goal(Solver.conditionOf(other, start), Solver.Want.NOT_TRUE));
        return Solver.alternatives(Solver.conditionOf(statement, start))
                .limit(WAYS)
                .flatMap(way -> Solver.first(
                        start,
                        Lists.insert(refused, 0, new Solver.Goal(way, Solver.Want.TRUE)),
                        attempt -> attempt.alongside().isEmpty() && types.fit(attempt),
                        attempt -> Decision.of(allowing, attempt).answer() == Decision.Answer.ALLOWED
                                && Decision.of(refusing, attempt).answer() == Decision.Answer.DENIED)
                        .stream())
                .findFirst();
    }
}
