package dev.firedraft.edit.line;

import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a step as {@link LineReader} reads it. */
final class LinePrinter {
    /** A query of a collection with one of these ids has to say {@code query}. */
    private static final Pattern VERB = Pattern.compile(
            "(?iu)for|listen|to|of|get|query|group|count|sum|avg|create|update|set|merge|delete|transaction|batch|effect");

    private LinePrinter() {}

    static String of(Step step) {
        Step.Common common = step.common();
        Optional<BoundPath> bound = step.target().map(path -> new BoundPath(path, common.bindings()));
        String path = bound.map(BoundPath::text).orElse("");
        return (common.forEach().isEmpty() ? "" : "for each " + Atoms.name(common.forEach()) + " ")
                + (step.listening().isPresent() ? "listen " : "")
                + step.match(
                        get -> (get.listen() != null && get.path().namesDocuments() ? "" : "get ") + path,
                        query -> query(query, path),
                        write -> write(write, path),
                        atomic -> Words.of(atomic.kind()),
                        effect -> "effect " + Scanner.quoted(effect.what(), '"'))
                + part(" with ", Atoms.entries(bound.map(BoundPath::rest).orElse(common.bindings()), " = "))
                + amount(" times ", common.times())
                + (common.id().isEmpty() ? "" : " as " + Atoms.name(common.id()));
    }

    private static String query(Step.Query query, String path) {
        String figures = Lists.join(query.aggregate(), LinePrinter::figure, ", ");
        boolean readsAsAnother =
                query.path().namesDocuments() || VERB.matcher(path).matches();
        Near near = query.near();
        return (figures.isEmpty() ? "" : figures + (figures.equals("count") ? " " : " of "))
                + (query.scope() == QueryScope.COLLECTION_GROUP ? "group " : readsAsAnother ? "query " : "")
                + path
                + part(" where ", where(query.where()))
                + (near == null ? "" : " near " + Atoms.field(near.field()) + amount(" within ", near.km()) + " km")
                + (query.nearest() == null ? "" : " nearest " + Atoms.field(query.nearest()))
                + part(" order by ", Lists.join(query.orderBy(), LinePrinter::order, ", "))
                + (query.cursor() ? " after cursor" : "")
                + amount(" offset ", query.offset())
                + amount(" limit ", query.limit())
                + amount(" last ", query.limitToLast());
    }

    private static String figure(Aggregation figure) {
        String field = figure.field() == null ? "" : Atoms.field(figure.field());
        return Words.of(figure.kind())
                + (figure.kind() == Aggregation.Kind.COUNT && field.isEmpty() ? "" : "(" + field + ")");
    }

    private static String order(Order order) {
        return Atoms.field(order.field()) + (order.direction() == Direction.ASC ? "" : " desc");
    }

    private static String where(List<Clause> clauses) {
        return clauses.size() == 1 && clauses.get(0) instanceof Clause.Or or && isProper(or)
                ? branches(or)
                : all(clauses);
    }

    private static String all(List<Clause> clauses) {
        return Lists.join(clauses, clause -> clause.match(LinePrinter::comparison, LinePrinter::bracketed), " and ");
    }

    private static String comparison(Clause.Compare test) {
        return Atoms.field(test.field()) + " " + test.operator().symbol() + " " + Atoms.value(test.value());
    }

    /** An or that is still being built has too few filters to put the word between. */
    private static String bracketed(Clause.Or or) {
        return isProper(or)
                ? "(" + branches(or) + ")"
                : "or[" + Lists.join(or.branches(), branch -> "(" + all(branch) + ")", ", ") + "]";
    }

    private static boolean isProper(Clause.Or or) {
        return or.branches().size() > 1 && Lists.none(or.branches(), List::isEmpty);
    }

    private static String branches(Clause.Or or) {
        return Lists.join(or.branches(), LinePrinter::all, " or ");
    }

    private static String write(Step.Write write, String path) {
        List<String> changes = Lists.concat(
                Lists.map(
                        write.values(),
                        value -> Atoms.field(value.field()) + " " + LineReader.sign(value.transform()) + " "
                                + Atoms.value(value.value())),
                Lists.map(write.fields(), Atoms::field));
        return Words.of(write.kind()) + " " + path
                + part(write.kind() == Step.WriteKind.SET ? " to " : " set ", String.join(", ", changes));
    }

    private static String amount(String lead, @Nullable Amount amount) {
        return amount == null ? "" : lead + Atoms.amount(amount);
    }

    private static String part(String lead, String text) {
        return text.isEmpty() ? "" : lead + text;
    }
}
