package dev.firedraft.importer.sql.query;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JdbcNamedParameter;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the parts of a WHERE clause into filters. */
final class Criteria {

    /** Sorts after every letter, so it ends the range of a prefix. */
    private static final String LAST_LETTER = "\uf8ff";

    private final TableScope scope;
    private final Set<String> parameters = new HashSet<>(Set.of("uid"));

    Criteria(TableScope scope) {
        this.scope = scope;
    }
    /** The parts that AND joins, out of their brackets. */
    static List<Expression> parts(@Nullable Expression expression) {
        return expression == null
                ? List.of()
                : split(expression, AndExpression.class).toList();
    }

    private static Stream<Expression> split(Expression expression, Class<? extends BinaryExpression> joint) {
        if (expression instanceof ParenthesedExpressionList<?> brackets && brackets.size() == 1) {
            return split(brackets.get(0), joint);
        }
        return expression instanceof BinaryExpression both && joint.isInstance(both)
                ? Stream.concat(split(both.getLeftExpression(), joint), split(both.getRightExpression(), joint))
                : Stream.of(expression);
    }

    List<WherePart> read(List<Expression> parts) throws Unreadable {
        List<WherePart> all = new ArrayList<>();
        for (Expression part : parts) {
            TableScope.Contents contents = scope.contents(part);
            if (contents.isConstant()) {
                continue;
            }
            List<WherePart> filters = contents.hasSubquery() ? List.of() : filters(part);
            if (filters.isEmpty() && !contents.hasSubquery() && !(part instanceof OrExpression)) {
                scope.caveats.add(whyNot(part));
            }
            all.addAll(filters.isEmpty() ? List.of(new WherePart.Opaque(contents.refs())) : filters);
        }
        return List.copyOf(all);
    }

    /** A column that is never null is so only where an outer join found nothing. */
    private boolean isMissingRow(Expression part) {
        return part instanceof IsNullExpression test
                && !test.isNot()
                && scope.ref(test.getLeftExpression())
                        .filter(ref ->
                                !scope.table(ref.source()).column(ref.column()).nullable())
                        .isPresent();
    }

    private String whyNot(Expression part) {
        String test = ", so the app tests " + TableScope.excerpt(part);
        if (isMissingRow(part)) {
            return "Firestore cannot find documents by what does not point at them" + test
                    + " for each. Keep a counter or a flag.";
        }
        return part instanceof LikeExpression
                ? "Firestore matches only the start of a text, in the same case" + test
                        + " on all that it reads. Use a search service, or an array of keywords."
                : "Firestore compares a stored field with a value and nothing else" + test
                        + " on all that it reads. Store the result as a field.";
    }
    /** None where Firestore has no such filter. */
    private List<WherePart> filters(Expression part) throws Unreadable {
        if (part instanceof OrExpression) {
            List<List<WherePart>> branches = new ArrayList<>();
            for (Expression branch : split(part, OrExpression.class).toList()) {
                branches.add(read(parts(branch)));
            }
            // A branch without a column, such as "? IS NULL", switches the filter off for some calls.
            List<List<WherePart>> real = Lists.filter(branches, branch -> !branch.isEmpty());
            if (real.stream().flatMap(List::stream).anyMatch(WherePart.Opaque.class::isInstance)) {
                return List.of();
            }
            return real.size() == 1 ? real.get(0) : List.of(new WherePart.Either(real));
        }
        if (part instanceof ComparisonOperator comparison) {
            Operator operator = operator(comparison.getStringExpression());
            Expression left = comparison.getLeftExpression();
            Expression right = comparison.getRightExpression();
            if (operator == null) {
                return List.of();
            }
            return scope.ref(left).isPresent()
                    ? compare(left, operator, right)
                    : compare(right, mirrored(operator), left);
        }
        if (part instanceof Between range) {
            Expression column = range.getLeftExpression();
            Operator from = range.isNot() ? Operator.LESS : Operator.GREATER_OR_EQUAL;
            Operator to = range.isNot() ? Operator.GREATER : Operator.LESS_OR_EQUAL;
            List<WherePart> low = compare(column, from, range.getBetweenExpressionStart());
            List<WherePart> high = compare(column, to, range.getBetweenExpressionEnd());
            if (low.isEmpty() || high.isEmpty()) {
                return List.of();
            }
            return range.isNot() ? List.of(new WherePart.Either(List.of(low, high))) : List.of(low.get(0), high.get(0));
        }
        if (part instanceof InExpression in) {
            return among(in);
        }
        if (part instanceof LikeExpression like) {
            return prefix(like);
        }
        if (isMissingRow(part)) {
            return List.of();
        }
        if (part instanceof IsNullExpression test) {
            Operator operator = test.isNot() || test.isUseNotNull() ? Operator.NOT_EQUAL : Operator.EQUAL;
            return is(test.getLeftExpression(), operator, new Value.Null());
        }
        if (part instanceof IsBooleanExpression test) {
            return is(test.getLeftExpression(), Operator.EQUAL, new Value.Bool(test.isTrue() != test.isNot()));
        }
        return part instanceof NotExpression not
                ? is(not.getExpression(), Operator.EQUAL, new Value.Bool(false))
                : is(part, Operator.EQUAL, new Value.Bool(true));
    }

    private List<WherePart> is(Expression column, Operator operator, Value value) {
        return scope.ref(column).<WherePart>map(ref -> new WherePart.Test(ref, operator, value)).stream()
                .toList();
    }

    private List<WherePart> compare(Expression column, Operator operator, Expression value) throws Unreadable {
        Optional<Source.Ref> ref = scope.ref(column);
        return ref.isPresent() && scope.contents(value).isConstant()
                ? is(column, operator, value(ref.get(), value))
                : List.of();
    }

    private List<WherePart> among(InExpression in) throws Unreadable {
        Optional<Source.Ref> ref = scope.ref(in.getLeftExpression());
        if (ref.isEmpty() || !scope.contents(in.getRightExpression()).isConstant()) {
            return List.of();
        }
        List<Value> values = in.getRightExpression() instanceof ExpressionList<?> list
                ? Lists.map(list, item -> value(ref.get(), item))
                : List.of(parameter(ref.get().column()));
        // A lone placeholder stands for the whole list.
        boolean lone = values.size() == 1 && values.get(0) instanceof Value.Parameter;
        Operator operator = in.isNot() ? Operator.NOT_IN : Operator.IN;
        return is(in.getLeftExpression(), operator, lone ? values.get(0) : new Value.ListOf(values));
    }

    private List<WherePart> prefix(LikeExpression like) {
        if (like.isNot()
                || like.getLikeKeyWord() != LikeExpression.KeyWord.LIKE
                || !(like.getRightExpression() instanceof StringValue pattern)
                || !pattern.getValue().matches("[^%_]+%")) {
            return List.of();
        }
        String start = StringUtils.chop(pattern.getNotExcapedValue());
        return Lists.concat(
                is(like.getLeftExpression(), Operator.GREATER_OR_EQUAL, new Value.Text(start)),
                is(like.getLeftExpression(), Operator.LESS, new Value.Text(start + LAST_LETTER)));
    }
    /** A literal of the field's type, or else a parameter. Keys become document ids, so no literal fits them. */
    private Value value(Source.Ref ref, Expression expression) {
        Table table = scope.table(ref.source());
        boolean isKey = table.primaryKey().equals(List.of(ref.column()))
                || Lists.any(
                        scope.schema.keysOf(table.name()), key -> key.columns().contains(ref.column()));
        FieldType type = table.column(ref.column()).type();
        String text = expression.toString();
        if (!isKey && type == FieldType.STRING && expression instanceof StringValue literal) {
            return new Value.Text(literal.getNotExcapedValue());
        }
        if (!isKey && type == FieldType.BOOLEAN && text.matches("(?i)true|false|0|1")) {
            return new Value.Bool(text.matches("(?i)true|1"));
        }
        if (!isKey && type.isNumber() && text.matches("-?\\d{1,18}(\\.\\d{1,18})?")) {
            return new Value.Decimal(new BigDecimal(text));
        }
        return expression instanceof JdbcNamedParameter named
                        && !named.getName().equals("uid")
                ? new Value.Parameter(Spelling.camel(named.getName()))
                : parameter(ref.column());
    }

    private Value parameter(String column) {
        return new Value.Parameter(Names.unique(Spelling.camel(column), name -> !parameters.add(name)));
    }

    private static @Nullable Operator operator(String sign) {
        return switch (sign) {
            case "=" -> Operator.EQUAL;
            case "<>", "!=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.LESS_OR_EQUAL;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.GREATER_OR_EQUAL;
            default -> null;
        };
    }

    private static Operator mirrored(Operator operator) {
        return switch (operator) {
            case LESS -> Operator.GREATER;
            case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            default -> operator;
        };
    }
}
