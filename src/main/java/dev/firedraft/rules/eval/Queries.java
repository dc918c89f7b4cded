package dev.firedraft.rules.eval;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.support.Lists;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What rules know of a query's results: only what its filters say. */
public final class Queries {
    public static final RuleValue NO_ID = new RuleValue.Failure("a query does not say which ids it returns");

    /** One filter of a branch. */
    public record Filter(FieldPath field, Operator operator, RuleValue value) {}

    private Queries() {}

    /** {@code request.query}, given what the query states. */
    public static RuleValue settings(RuleValue stated) {
        Map<String, RuleValue> known = new HashMap<>(Map.of(
                "limit",
                RuleValue.Null.VALUE,
                "offset",
                new RuleValue.Int(0),
                "orderBy",
                new RuleValue.MapOf(Map.of())));
        if (stated instanceof RuleValue.MapOf map) {
            known.putAll(map.entries());
        }
        return new RuleValue.PartlyKnown(
                "request.query", name -> known.getOrDefault(name, RuleValue.Unknown.ANY), null);
    }

    public static RuleValue resource(List<Filter> filters) {
        RuleValue data = fields(Lists.filter(filters, filter -> !filter.field().isDocumentName()), 0);
        return new RuleValue.PartlyKnown("resource", name -> name.equals("data") ? data : NO_ID, null);
    }

    private static RuleValue fields(List<Filter> filters, int depth) {
        Map<String, List<Filter>> byKey = filters.stream()
                .collect(Collectors.groupingBy(
                        filter -> filter.field().segments().get(depth)));
        Map<String, RuleValue> entries = new HashMap<>();
        byKey.forEach((key, same) -> {
            List<Filter> own =
                    Lists.filter(same, filter -> filter.field().segments().size() == depth + 1);
            RuleValue value = own.isEmpty()
                    ? fields(same, depth + 1)
                    : own.size() < same.size() ? RuleValue.Unknown.ANY : field(own);
            entries.put(key, value);
        });
        return new RuleValue.MapOf(entries);
    }

    private static RuleValue field(List<Filter> filters) {
        List<Filter> equal = Lists.filter(filters, filter -> filter.operator() == Operator.EQUAL);
        return equal.isEmpty()
                ? new RuleValue.Filtered(filters)
                : filters.size() == 1 ? equal.get(0).value() : RuleValue.Unknown.ANY;
    }

    /** Whether the filters show that a comparison holds for every result. That they do not show it proves nothing about its opposite. */
    static RuleValue compare(RuleValue.Filtered field, String operator, RuleValue other) {
        if (!other.isKnown()
                || other instanceof RuleValue.Filtered
                || Lists.any(field.filters(), filter -> !filter.value().isKnown())) {
            return RuleValue.Unknown.ANY;
        }
        return Lists.any(field.filters(), filter -> shows(filter, operator, other)) ? RuleValue.Bool.TRUE : NOT_SHOWN;
    }

    private static final RuleValue NOT_SHOWN =
            RuleValue.oneOf(EnumSet.of(RuleValue.Outcome.FALSE, RuleValue.Outcome.ERROR), "");

    private static boolean shows(Filter filter, String operator, RuleValue other) {
        Predicate<String> holds = comparison ->
                Operators.binary(comparison, filter.value(), other).equals(RuleValue.Bool.TRUE);
        // A range also shows that the field differs from a value outside it.
        boolean differs = operator.equals("!=");
        return switch (filter.operator()) {
            case GREATER -> (differs || operator.startsWith(">")) && holds.test(">=");
            case GREATER_OR_EQUAL -> differs ? holds.test(">") : operator.startsWith(">") && holds.test(operator);
            case LESS -> (differs || operator.startsWith("<")) && holds.test("<=");
            case LESS_OR_EQUAL -> differs ? holds.test("<") : operator.startsWith("<") && holds.test(operator);
            case NOT_EQUAL -> operator.equals("!=") && holds.test("==");
            case NOT_IN ->
                operator.equals("!=")
                        && Operators.binary("in", other, filter.value()).equals(RuleValue.Bool.TRUE);
            case ARRAY_CONTAINS -> operator.equals("contains") && filter.value().equals(other);
            case EQUAL, IN, STARTS_WITH, ARRAY_CONTAINS_ANY -> false;
        };
    }
}
