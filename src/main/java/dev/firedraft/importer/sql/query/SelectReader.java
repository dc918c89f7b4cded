package dev.firedraft.importer.sql.query;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.model.Amount;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/** Reads one SELECT. */
final class SelectReader {
    private static final int ASSUMED_LIMIT = 20;
    private static final int ASSUMED_OFFSET = 100;
    private static final Pattern OVER_ROWS =
            Pattern.compile("(?i)\\b(count|sum|avg|min|max|\\w+_agg|group_concat|listagg)\\(");
    private final PlainSelect select;
    private final TableScope scope;
    private final List<Source.Ref> columns = new ArrayList<>();
    private final List<AppQuery.Total> totals = new ArrayList<>();
    private final List<AppQuery.Sorting> order = new ArrayList<>();
    private @Nullable Amount limit;
    private @Nullable Amount offset;
    private boolean readsAll;

    private SelectReader(PlainSelect select, TableScope scope) {
        this.select = select;
        this.scope = scope;
    }

    static AppQuery read(Select statement, TableScope scope) throws Unreadable {
        if (!(statement instanceof PlainSelect select) || select.getWithItemsList() != null) {
            throw new Unreadable("Firestore has no UNION or WITH. List each SELECT by itself");
        }
        if (select.getFromItem() == null) {
            throw new Unreadable("it reads no table");
        }
        return new SelectReader(select, scope).query();
    }

    private AppQuery query() throws Unreadable {
        scope.add(select.getFromItem());
        Joins joins = Joins.of(scope, select.getJoins(), select.getWhere());
        List<WherePart> where = new Criteria(scope).read(joins.others());
        if (select.getGroupBy() != null) {
            columns.addAll(scope.contents(select.getGroupBy().getGroupByExpressionList())
                    .refs());
            needsAll(
                    "Firestore has no GROUP BY, so the app reads every matching document and groups them. Keep a counter or a summary document instead.");
        } else if (select.getDistinct() != null) {
            needsAll(
                    "Firestore has no DISTINCT, so the app reads every matching document. Keep the values in a document of their own.");
        }
        for (SelectItem<?> item : select.getSelectItems()) {
            item(item.getExpression());
        }
        for (OrderByElement element : requireNonNullElse(select.getOrderByElements(), List.<OrderByElement>of())) {
            sort(element);
        }
        page(joins.others());
        return AppQuery.of(AppQuery.Verb.SELECT, scope.sources)
                .withLinks(joins.links())
                .withColumns(List.copyOf(columns))
                .withWhere(where)
                .withOrder(List.copyOf(order))
                .withTotals(List.copyOf(totals))
                .withReadsAll(readsAll)
                .with(query -> query.limit(limit).offset(offset));
    }

    private void item(Expression expression) throws Unreadable {
        if (expression instanceof AllColumns) {
            List<Source> sources = expression instanceof AllTableColumns all
                    ? scope.find(all.getTable().getName()).stream().toList()
                    : scope.sources;
            columns.addAll(Lists.flatMap(sources, scope::allOf));
        } else if (readsAll || !(expression instanceof Function function && isTotal(function))) {
            columns.addAll(scope.contents(expression).refs());
            boolean subquery = scope.contents(expression).hasSubquery();
            if (!readsAll
                    && !subquery
                    && (expression instanceof AnalyticExpression
                            || OVER_ROWS.matcher(expression.toString()).find())) {
                needsAll("Firestore counts documents, and sums or averages one stored field. For "
                        + TableScope.excerpt(expression) + " the app reads every matching document.");
            }
        }
    }
    /** Notes the function if Firestore can work it out. */
    private boolean isTotal(Function function) {
        if (function.isDistinct()
                || function.getParameters() == null
                || function.getParameters().size() != 1) {
            return false;
        }
        Expression argument = function.getParameters().get(0);
        Optional<Source.Ref> ref = scope.ref(argument);
        String name = function.getName().toUpperCase(Locale.ROOT);
        if (name.equals("COUNT")
                && (ref.isPresent() || argument instanceof AllColumns || argument instanceof LongValue)) {
            return totals.add(new AppQuery.Total(Aggregation.Kind.COUNT, null));
        }
        if (ref.isPresent() && (name.equals("SUM") || name.equals("AVG"))) {
            return totals.add(new AppQuery.Total(Aggregation.Kind.valueOf(name), ref.get()));
        }
        if (ref.isPresent()
                && (name.equals("MIN") || name.equals("MAX"))
                && select.getSelectItems().size() == 1) {
            limit = Amount.of(1);
            return order.add(new AppQuery.Sorting(ref.get(), name.equals("MIN") ? Direction.ASC : Direction.DESC));
        }
        return false;
    }

    private void sort(OrderByElement element) {
        Expression key = element.getExpression();
        List<SelectItem<?>> items = select.getSelectItems();
        for (int i = 0; i < items.size(); i++) {
            if (element.getExpression().toString().equalsIgnoreCase(items.get(i).getAliasName())
                    || element.getExpression().toString().equals(String.valueOf(i + 1))) {
                key = items.get(i).getExpression();
            }
        }
        Optional<Source.Ref> ref = scope.ref(key);
        if (ref.isPresent()) {
            order.add(new AppQuery.Sorting(ref.get(), element.isAsc() ? Direction.ASC : Direction.DESC));
        } else if (!readsAll) {
            needsAll("Firestore sorts only by stored fields, so for " + TableScope.excerpt(key)
                    + " the app reads every matching document and sorts them.");
        }
    }

    private void page(List<Expression> conditions) {
        if (select.getLimit() != null) {
            limit(select.getLimit().getRowCount());
            offset(select.getLimit().getOffset());
        }
        if (select.getTop() != null && !select.getTop().isPercentage()) {
            limit(select.getTop().getExpression());
        }
        if (select.getFetch() != null) {
            limit(requireNonNullElse(select.getFetch().getExpression(), new LongValue(1)));
        }
        if (select.getOffset() != null) {
            offset(select.getOffset().getOffset());
        }
        for (Expression condition : conditions) {
            if (condition instanceof ComparisonOperator bound
                    && bound.getLeftExpression().toString().equalsIgnoreCase("ROWNUM")) {
                limit(bound.getRightExpression());
            }
        }
    }

    private void limit(@Nullable Expression rows) {
        if (rows != null && !rows.toString().matches("(?i)all|null|-1")) {
            limit = Amount.of(number(rows, "limit", ASSUMED_LIMIT));
        }
    }

    private void offset(@Nullable Expression rows) {
        if (rows != null && !rows.toString().equals("0")) {
            scope.caveats.add(
                    "OFFSET is billed as a read for each document that it skips, and only servers have it. Page with a cursor.");
            offset = Amount.of(number(rows, "offset", ASSUMED_OFFSET));
        }
    }

    private long number(Expression expression, String what, int assumed) {
        if (expression.toString().matches("\\d{1,9}")) {
            return Long.parseLong(expression.toString());
        }
        scope.caveats.add("Its " + what + " is taken to be " + assumed + ".");
        return assumed;
    }

    private void needsAll(String why) {
        readsAll = true;
        scope.caveats.add(why);
    }
}
