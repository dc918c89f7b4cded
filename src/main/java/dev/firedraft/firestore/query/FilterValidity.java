package dev.firedraft.firestore.query;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.query.Filter.Operand;
import dev.firedraft.firestore.query.Refusal.Reason;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.SortedSet;
import java.util.function.BiConsumer;

/** What Firestore refuses in a query's filters, alone or together. */
final class FilterValidity {
    private static final int NOT_IN_VALUES = 10;
    private static final int COMPONENTS = 100;

    private final QueryShape shape;
    private final List<Filter.OnField> filters;
    private final BiConsumer<Reason, String> refuse;

    FilterValidity(QueryShape shape, BiConsumer<Reason, String> refuse) {
        this.shape = shape;
        this.refuse = refuse;
        filters = Disjunctions.leaves(shape);
    }

    void check() {
        filters.forEach(this::operand);
        List<Filter> all = Disjunctions.walk(shape.where());
        if (all.contains(new Filter.Or(List.of()))) {
            refuse.accept(Reason.EMPTY_OR, "An or needs at least one branch.");
        }
        negations(all);
        disjunctions();
        ranges();
        Disjunctions.branches(shape).forEach(this::arrayFilters);
        components();
    }

    private void operand(Filter.OnField filter) {
        Operator operator = filter.operator();
        if (filter.field().isDocumentName() && operator.isMembership()) {
            refuse.accept(
                    Reason.BAD_ID_FILTER,
                    "A document id is not an array, so " + operator.symbol() + " cannot test it.");
        } else if (operator.isMembership() && filter.field().segments().size() >= Limits.FIELD_DEPTH) {
            refuse.accept(
                    Reason.BAD_FIELD_PATH,
                    "The elements of " + filter.field() + " lie more than " + Limits.FIELD_DEPTH
                            + " levels deep, so no filter can test them.");
        } else if (operator.takesList()) {
            list(filter);
        } else if (filter.field().isDocumentName() && !(filter.operand() instanceof Operand.Single)) {
            refuse(Reason.BAD_ID_FILTER, filter, "must compare with one document id");
        } else if (filter.operand() instanceof Operand.Null && operator != Operator.EQUAL && !operator.isNegation()) {
            refuse(Reason.NULL_COMPARISON, filter, "compares with null, which only == and != can do");
        }
    }

    private void list(Filter.OnField filter) {
        int most = filter.operator() == Operator.NOT_IN ? NOT_IN_VALUES : Disjunctions.LIMIT;
        if (!(filter.operand() instanceof Operand.Several list)) {
            refuse(Reason.LIST_EXPECTED, filter, "needs a list of values");
        } else if (list.length() < 1) {
            refuse(Reason.EMPTY_LIST, filter, "has an empty list; Firestore needs at least one value");
        } else if (list.length() > most) {
            refuse(Reason.LIST_TOO_LONG, filter, "has " + list.length() + " values; Firestore takes at most " + most);
        }
    }

    private void negations(List<Filter> all) {
        List<Filter.OnField> negations =
                Lists.filter(filters, filter -> filter.operator().isNegation());
        if (negations.size() > 1) {
            refuse.accept(
                    Reason.SEVERAL_NEGATIONS,
                    "A query takes only one != or not-in, and this one has " + firstTwo(negations) + ".");
        } else if (negations.size() == 1 && negations.get(0).operator() == Operator.NOT_IN) {
            for (Filter filter : all) {
                if (!(filter instanceof Filter.OnField other)
                        || other.operator().isDisjunction()) {
                    refuse(
                            Reason.NOT_IN_WITH_DISJUNCTION,
                            negations.get(0),
                            "cannot share a query with " + quote(filter)
                                    + ": not-in rules out in, array-contains-any and or");
                }
            }
        }
    }

    private void disjunctions() {
        long count = Disjunctions.count(shape);
        if (count > Disjunctions.LIMIT) {
            refuse.accept(
                    Reason.TOO_MANY_DISJUNCTIONS,
                    "The filters expand to " + (count == Long.MAX_VALUE ? "billions of" : count)
                            + " alternatives (lists side by side multiply, the branches of an or add up);"
                            + " Firestore takes at most " + Disjunctions.LIMIT + ".");
        }
    }

    private void ranges() {
        SortedSet<FieldPath> ranges = RangeFields.of(shape);
        boolean pinsId = Lists.any(
                filters, one -> one.field().isDocumentName() && one.operator().isEquality());
        if (ranges.size() > RangeFields.LIMIT) {
            refuse.accept(
                    Reason.TOO_MANY_RANGE_FIELDS,
                    "The query has range filters on " + ranges.size() + " fields; Firestore takes at most "
                            + RangeFields.LIMIT + ".");
        } else if (pinsId && !ranges.isEmpty() && !ranges.contains(FieldPath.DOCUMENT_NAME)) {
            refuse.accept(
                    Reason.ID_EQUALITY_WITH_RANGE,
                    "A query that picks documents by id with == or in cannot also have a range filter on "
                            + ranges.first() + ".");
        }
    }

    private void arrayFilters(List<Filter.OnField> branch) {
        List<Filter.OnField> tests =
                Lists.filter(branch, filter -> filter.operator().isMembership());
        if (tests.size() > 1) {
            refuse.accept(
                    Reason.SEVERAL_ARRAY_FILTERS,
                    "Only one array-contains or array-contains-any can hold at a time, and this query asks for "
                            + firstTwo(tests) + ".");
        }
    }

    /** The emulator counts the filters as written; Google documents the same limit on their normal form. */
    private void components() {
        boolean parent = shape.underParent() && shape.scope() == QueryScope.COLLECTION;
        long written = shape.orderBy().size() + (parent ? 1L : 0L);
        long expanded = written;
        for (Filter.OnField filter : filters) {
            written += filter.operator().takesList() && filter.operand() instanceof Operand.Several list
                    ? list.length()
                    : 1;
        }
        for (List<Filter.OnField> branch : Disjunctions.branches(shape)) {
            expanded += branch.size() * Disjunctions.count(branch, Disjunctions::alternatives);
        }
        String counted = parent ? "filters, sort fields and parent" : "filters and sort fields";
        if (written > COMPONENTS) {
            refuse.accept(
                    Reason.TOO_MANY_COMPONENTS,
                    "The query's " + counted + " come to " + written
                            + ", each value of a list counting as a filter; Firestore takes at most " + COMPONENTS
                            + ".");
        } else if (expanded > COMPONENTS) {
            refuse.accept(
                    Reason.TOO_MANY_EXPANDED_COMPONENTS,
                    "With the filters repeated for each of its " + Disjunctions.count(shape)
                            + " alternatives, the query's " + counted + " come to " + expanded
                            + "; Firestore takes at most " + COMPONENTS + ".");
        }
    }

    private void refuse(Reason reason, Filter filter, String fault) {
        refuse.accept(reason, "The filter " + quote(filter) + " " + fault + ".");
    }

    private static String firstTwo(List<Filter.OnField> filters) {
        return quote(filters.get(0)) + " and " + quote(filters.get(1));
    }

    private static String quote(Filter filter) {
        return filter instanceof Filter.OnField on
                ? "\"" + on.field() + " " + on.operator().symbol() + "\""
                : "an or";
    }
}
