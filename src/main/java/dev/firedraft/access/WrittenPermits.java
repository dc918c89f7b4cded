package dev.firedraft.access;

import dev.firedraft.access.idiom.GrantIdioms;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Reads hand-written statements as permits, so that what asks who may do what need not know where the rules came from. Verdicts come from the text itself. */
public record WrittenPermits(Schema schema, CollectionDef collection, Operation operation) {
    private static final int MOST_WAYS = 32;

    /** One for each way through the statement. A test that no grant can say is a custom condition. */
    public List<Permit> of(Statement statement) {
        GrantIdioms idioms = new GrantIdioms(collection.path(), operation, schema.catalog(), false);
        GrantResolver resolver = new GrantResolver(collection, schema, CustomRules.NONE);
        return Lists.map(ways(statement.meaning(collection.path(), operation)), tests -> {
            List<Grant> grants = new ArrayList<>();
            List<Condition> conditions = new ArrayList<>();
            for (Term test : tests) {
                Optional<Permit> known = idioms.read(test).flatMap(grant -> resolver.onlyPermit(grant, operation));
                known.ifPresent(permit -> grants.add(permit.grant()));
                conditions.addAll(
                        known.map(Permit::conditions).orElse(List.of(new Condition.Custom(test, true, true))));
            }
            boolean needsCaller = Lists.any(conditions, Condition::singlesOutCaller);
            List<Grant> said = Lists.filter(grants, grant -> !(needsCaller && grant instanceof Grant.SignedIn));
            return Permit.of(
                    grants.size() < tests.size()
                            ? new Grant.Custom(StringUtils.normalizeSpace(
                                    statement.allow().condition().source()))
                            : said.isEmpty()
                                    ? new Grant.Anyone()
                                    : said.size() == 1 ? said.get(0) : new Grant.All(said),
                    conditions);
        });
    }

    /** Who gets through: in the words of grants where those say all of it, and else as it is written. */
    public List<String> words(Statement statement) {
        List<Grant> grants = Lists.distinct(Lists.map(of(statement), Permit::grant));
        List<Grant.Custom> written = Lists.ofType(grants, Grant.Custom.class);
        return written.isEmpty() ? Lists.map(grants, GrantWords::of) : List.of(GrantWords.of(written.get(0)));
    }

    private static List<List<Term>> ways(Term condition) {
        if (condition.equals(Term.TRUE) || condition.equals(Term.FALSE)) {
            return condition.equals(Term.TRUE) ? List.of(List.of()) : List.of();
        }
        if (!condition.is("&&") && !condition.is("||")) {
            return List.of(List.of(condition));
        }
        List<List<Term>> all = condition.is("&&") ? List.of(List.of()) : List.of();
        for (Term part : condition.parts()) {
            List<List<Term>> more = ways(part);
            List<List<Term>> taken =
                    condition.is("&&") && all.size() * more.size() > MOST_WAYS ? List.of(List.of(part)) : more;
            all = condition.is("||")
                    ? Lists.union(all, taken)
                    : Lists.flatMap(all, way -> Lists.map(taken, rest -> Lists.union(way, rest)));
        }
        return all;
    }
}
