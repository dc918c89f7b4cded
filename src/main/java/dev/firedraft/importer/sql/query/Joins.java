package dev.firedraft.importer.sql.query;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.Join;
import org.jspecify.annotations.Nullable;

/** Finds which keys a statement follows, whether it says so with ON, USING, NATURAL or in its WHERE clause. */
final class Joins {
    private final TableScope scope;
    private final List<Joined> links = new ArrayList<>();
    private final List<Expression> others = new ArrayList<>();

    private Joins(TableScope scope) {
        this.scope = scope;
    }

    static Joins of(TableScope scope, @Nullable List<Join> joins, @Nullable Expression where) throws Unreadable {
        Joins found = new Joins(scope);
        List<Expression> conditions = new ArrayList<>();
        for (Join join : requireNonNullElse(joins, List.<Join>of())) {
            Source source = scope.add(join.getFromItem());
            join.getOnExpressions().forEach(on -> conditions.addAll(Criteria.parts(on)));
            List<String> shared = join.isNatural()
                    ? Lists.map(scope.allOf(source), Source.Ref::column)
                    : Lists.map(join.getUsingColumns(), Column::getColumnName);
            List<Source> earlier = Lists.filter(scope.sources, other -> !other.equals(source));
            for (String column : shared) {
                Lists.firstFound(earlier, other -> scope.ref(other, column))
                        .ifPresent(left -> scope.ref(source, column).ifPresent(right -> found.link(left, right)));
            }
        }
        conditions.addAll(Criteria.parts(where));
        conditions.stream().filter(condition -> !found.isLink(condition)).forEach(found.others::add);
        if (Joined.reached(scope.sources.get(0), found.links).size() < scope.sources.size()) {
            scope.caveats.add(
                    "Some of its tables are not joined by equal columns. Each is read by itself, and the app combines them.");
        }
        return found;
    }

    List<Joined> links() {
        return List.copyOf(links);
    }
    /** The conditions that are no joins. */
    List<Expression> others() {
        return List.copyOf(others);
    }

    private boolean isLink(Expression condition) {
        return condition instanceof EqualsTo equal
                && scope.ref(equal.getLeftExpression())
                        .flatMap(left -> scope.ref(equal.getRightExpression()).map(right -> link(left, right)))
                        .orElse(false);
    }

    private boolean link(Source.Ref left, Source.Ref right) {
        Joined link = declared(left, right)
                .or(() -> declared(right, left))
                .orElseGet(() -> scope.table(left.source()).isUniqueBy(List.of(left.column()))
                        ? undeclared(right, left)
                        : undeclared(left, right));
        if (!Joined.reached(left.source(), links).contains(right.source())) {
            links.add(link);
        }
        // Each column of a composite key gives the same link again.
        return links.contains(link);
    }

    private Optional<Joined> declared(Source.Ref child, Source.Ref parent) {
        return Lists.first(
                        scope.schema.keysOf(child.source().table()),
                        key -> key.parent().equals(parent.source().table())
                                && key.columns().contains(child.column())
                                && key.columns().indexOf(child.column())
                                        == key.parentColumns().indexOf(parent.column()))
                .map(key -> new Joined(child.source(), parent.source(), key));
    }

    private static Joined undeclared(Source.Ref child, Source.Ref parent) {
        Source from = child.source();
        Source to = parent.source();
        return new Joined(
                from,
                to,
                new ForeignKey(from.table(), List.of(child.column()), to.table(), List.of(parent.column()), false));
    }
}
