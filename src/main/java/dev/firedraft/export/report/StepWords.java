package dev.firedraft.export.report;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A step as a phrase. */
final class StepWords {
    private StepWords() {}

    static String actor(Actor actor) {
        return actor.match(
                plain -> switch (plain) {
                    case SERVER -> "A server";
                    case USER -> "A signed-in user";
                    case ANONYMOUS -> "A visitor who is not signed in";
                },
                user -> "A user with the claims " + new Value.MapOf(user.claims()).describe(),
                user -> "A user in the role " + user.role());
    }

    static String of(Step step) {
        Step.Common common = step.common();
        return (common.id().isEmpty() ? "" : "[" + common.id() + "] ")
                + action(step)
                + (common.forEach().isEmpty() ? "" : ", for each of [" + common.forEach() + "]")
                + amount(", times ", common.times());
    }

    private static String action(Step step) {
        return step.match(
                get -> (get.listen() == null ? "Get " : "Listen to ") + get.path(),
                StepWords::query,
                write -> StringUtils.capitalize(Words.of(write.kind())) + " " + write.path()
                        + list(": ", write.namedFields(), FieldPath::toString),
                atomic -> "In one " + Words.of(atomic.kind()) + ", the next "
                        + (atomic.steps().size() == 1 ? "step" : atomic.steps().size() + " steps"),
                effect -> "Outside Firestore: " + effect.what());
    }

    private static String query(Step.Query query) {
        return (query.listen() == null ? "Query " : "Listen to ")
                + (query.scope() == QueryScope.COLLECTION_GROUP ? "every " : "")
                + query.path()
                + (query.where().isEmpty() ? "" : " where " + clauses(query.where()))
                + (query.near() == null
                        ? ""
                        : ", within " + query.near().km().text() + " km by the geohash in "
                                + query.near().field())
                + list(", by ", query.orderBy(), order -> order.field() + " " + Words.of(order.direction()))
                + (query.nearest() == null ? "" : ", nearest by " + query.nearest())
                + (query.cursor() ? ", from a cursor" : "")
                + amount(", skipping ", query.offset())
                + amount(", first ", query.limit())
                + amount(", last ", query.limitToLast())
                + list(": ", query.aggregate(), StepWords::aggregation);
    }

    private static String aggregation(Aggregation figure) {
        return Words.of(figure.kind()) + (figure.field() == null ? "" : " of " + figure.field());
    }

    private static String clauses(List<Clause> clauses) {
        return Lists.join(clauses, StepWords::clause, " and ");
    }

    private static String clause(Clause clause) {
        return clause.match(
                test -> test.field() + " " + test.operator().symbol() + " "
                        + test.value().describe(),
                or -> "(" + Lists.join(or.branches(), StepWords::clauses, " or ") + ")");
    }

    private static String amount(String lead, @Nullable Amount amount) {
        return amount == null ? "" : lead + amount.text();
    }

    private static <T> String list(String lead, List<T> items, Function<T, String> words) {
        String joined = Lists.join(items, words, ", ");
        return joined.isEmpty() ? "" : lead + joined;
    }
}
