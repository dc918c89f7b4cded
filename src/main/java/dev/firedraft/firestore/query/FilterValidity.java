package dev.firedraft.firestore.query;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.query.Filter.Operand;
import dev.firedraft.firestore.query.Refusal.Reason;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** What Firestore refuses in a query's filters, alone or together. */
final class FilterValidity {
    private static final int NOT_IN_VALUES = 10;
    private static final int COMPONENTS = 100;

    private FilterValidity() {}

    static Optional<Refusal> refusal(QueryShape shape) {
        List<Filter.OnField> filters = Disjunctions.leaves(shape);
        return Lists.firstFound(filters, FilterValidity::operand)
                .or(() -> Refusal.when(
                        Lists.any(
                                Disjunctions.walk(shape.where()),
                                filter -> filter instanceof Filter.Or or
                                        && or.branches().isEmpty()),
                        Reason.EMPTY_OR,
                        () -> "An or needs at least one branch."))
                .or(() -> negations(shape, filters))
                .or(() -> disjunctions(shape))
                .or(() -> ranges(shape, filters))
                .or(() -> Lists.firstFound(Disjunctions.branches(shape), FilterValidity::arrayFilters))
                .or(() -> components(shape, filters));
    }

    private static Optional<Refusal> operand(Filter.OnField filter) {
        Operator operator = filter.operator();
        if (filter.field().isDocumentName() && operator.isMembership()) {
            return Optional.of(new Refusal(
                    Reason.BAD_ID_FILTER,
                    "A document id is not an array, so " + operator.symbol() + " cannot test it."));
        }
        if (operator.isMembership() && filter.field().segments().size() >= Limits.FIELD_DEPTH) {
            return Optional.of(new Refusal(
                    Reason.BAD_FIELD_PATH,
                    "The elements of " + filter.field() + " lie more than " + Limits.FIELD_DEPTH
                            + " levels deep, so no filter can test them."));
        }
        if (operator.takesList()) {
            return list(filter);
        }
        return Refusal.when(
                        filter.field().isDocumentName() && !(filter.operand() instanceof Operand.Single),
                        Reason.BAD_ID_FILTER,
                        () -> "The filter " + quote(filter) + " must compare with one document id.")
                .or(() -> Refusal.when(
                        filter.operand() instanceof Operand.Null
                                && operator != Operator.EQUAL
                                && operator != Operator.NOT_EQUAL,
                        Reason.NULL_COMPARISON,
                        () -> "The filter " + quote(filter) + " compares with null, which only == and != can do."));
    }

    private static Optional<Refusal> list(Filter.OnField filter) {
        if (!(filter.operand() instanceof Operand.Several list)) {
            return Optional.of(
                    new Refusal(Reason.LIST_EXPECTED, "The filter " + quote(filter) + " needs a list of values."));
        }
        int most = filter.operator() == Operator.NOT_IN ? NOT_IN_VALUES : Disjunctions.LIMIT;
        return Refusal.when(
                        list.length() < 1,
                        Reason.EMPTY_LIST,
                        () -> "The filter " + quote(filter) + " has an empty list; Firestore needs at least one value.")
                .or(() -> Refusal.when(
                        list.length() > most,
                        Reason.LIST_TOO_LONG,
                        () -> "The filter " + quote(filter) + " has " + list.length()
                                + " values; Firestore takes at most " + most + "."));
    }

    private static Optional<Refusal> negations(QueryShape shape, List<Filter.OnField> filters) {
        List<Filter.OnField> negations = Lists.filter(
                filters, filter -> filter.operator() == Operator.NOT_EQUAL || filter.operator() == Operator.NOT_IN);
        if (negations.size() > 1) {
            return Optional.of(new Refusal(
                    Reason.SEVERAL_NEGATIONS,
                    "A query takes only one != or not-in, and this one has " + firstTwo(negations) + "."));
        }
        if (negations.isEmpty() || negations.get(0).operator() != Operator.NOT_IN) {
            return Optional.empty();
        }
        return Lists.first(
                        Disjunctions.walk(shape.where()),
                        filter -> !(filter instanceof Filter.OnField other)
                                || other.operator().isDisjunction())
                .map(filter -> new Refusal(
                        Reason.NOT_IN_WITH_DISJUNCTION,
                        "The filter " + quote(negations.get(0)) + " cannot share a query with "
                                + (filter instanceof Filter.OnField other ? quote(other) : "an or")
                                + ": not-in rules out in, array-contains-any and or."));
    }

    private static Optional<Refusal> disjunctions(QueryShape shape) {
        long count = Disjunctions.count(shape);
        return Refusal.when(
                count > Disjunctions.LIMIT,
                Reason.TOO_MANY_DISJUNCTIONS,
                () -> "The filters expand to " + (count == Long.MAX_VALUE ? "billions of" : count)
                        + " alternatives (lists side by side multiply, the branches of an or add up);"
                        + " Firestore takes at most " + Disjunctions.LIMIT + ".");
    }

    private static Optional<Refusal> ranges(QueryShape shape, List<Filter.OnField> filters) {
        SortedSet<FieldPath> ranges = RangeFields.of(shape);
        boolean pinsId = Lists.any(
                filters,
                filter -> filter.field().isDocumentName() && filter.operator().isEquality());
        return Refusal.when(
                        ranges.size() > RangeFields.LIMIT,
                        Reason.TOO_MANY_RANGE_FIELDS,
                        () -> "The query has range filters on " + ranges.size() + " fields; Firestore takes at most "
                                + RangeFields.LIMIT + ".")
                .or(() -> Refusal.when(
                        pinsId && !ranges.isEmpty() && !ranges.contains(FieldPath.DOCUMENT_NAME),
                        Reason.ID_EQUALITY_WITH_RANGE,
                        () -> "A query that picks documents by id with == or in cannot also have a range filter on "
                                + ranges.first() + "."));
    }

    private static Optional<Refusal> arrayFilters(List<Filter.OnField> branch) {
        List<Filter.OnField> tests =
                Lists.filter(branch, filter -> filter.operator().isMembership());
        return Refusal.when(
                tests.size() > 1,
                Reason.SEVERAL_ARRAY_FILTERS,
                () -> "Only one array-contains or array-contains-any can hold at a time, and this query asks for "
                        + firstTwo(tests) + ".");
    }

    /** The emulator counts the filters as written; Google documents the same limit on their normal form. */
    private static Optional<Refusal> components(QueryShape shape, List<Filter.OnField> filters) {
        boolean parent = shape.underParent() && shape.scope() == QueryScope.COLLECTION;
        long others = shape.orderBy().size() + (parent ? 1L : 0L);
        long written = others
                + filters.stream()
                        .mapToLong(filter ->
                                filter.operator().takesList() && filter.operand() instanceof Operand.Several list
                                        ? list.length()
                                        : 1)
                        .sum();
        long expanded = others
                + Disjunctions.branches(shape).stream()
                        .mapToLong(branch -> branch.size() * Disjunctions.count(branch, Disjunctions::alternatives))
                        .sum();
        String counted = parent ? "filters, sort fields and parent" : "filters and sort fields";
        return Refusal.when(
                        written > COMPONENTS,
                        Reason.TOO_MANY_COMPONENTS,
                        () -> "The query's " + counted + " come to " + written
                                + ", each value of a list counting as a filter; Firestore takes at most " + COMPONENTS
                                + ".")
                .or(() -> Refusal.when(
                        expanded > COMPONENTS,
                        Reason.TOO_MANY_EXPANDED_COMPONENTS,
                        () -> "With the filters repeated for each of its " + Disjunctions.count(shape)
                                + " alternatives, the query's " + counted + " come to " + expanded
                                + "; Firestore takes at most " + COMPONENTS + "."));
    }

    private static String firstTwo(List<Filter.OnField> filters) {
        return quote(filters.get(0)) + " and " + quote(filters.get(1));
    }

    private static String quote(Filter.OnField filter) {
        return "\"" + filter.field() + " " + filter.operator().symbol() + "\"";
    }
}
