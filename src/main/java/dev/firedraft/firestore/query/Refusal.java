package dev.firedraft.firestore.query;

/** Why a query would not run. The message is a whole sentence for a designer. */
public record Refusal(Reason reason, String message) {
    public enum Reason {
        BAD_FIELD_PATH,
        EMPTY_OR,
        LIST_EXPECTED,
        EMPTY_LIST,
        LIST_TOO_LONG,
        NULL_COMPARISON,
        BAD_ID_FILTER,
        SEVERAL_NEGATIONS,
        NOT_IN_WITH_DISJUNCTION,
        TOO_MANY_DISJUNCTIONS,
        SEVERAL_ARRAY_FILTERS,
        TOO_MANY_RANGE_FIELDS,
        ID_EQUALITY_WITH_RANGE,
        TOO_MANY_COMPONENTS,
        TOO_MANY_EXPANDED_COMPONENTS,
        SORTED_TWICE,
        SORT_AFTER_ID,
        BAD_LIMIT,
        BAD_OFFSET,
        TWO_LIMITS,
        LAST_WITHOUT_ORDER,
        TOO_MANY_AGGREGATIONS,
        BAD_AGGREGATED_FIELD,
        AGGREGATION_AFTER_ID,
        VECTOR_DIMENSION,
        NEAREST_LIMIT,
        NEAREST_WITH_PAGING,
        CANNOT_LISTEN
    }
}
