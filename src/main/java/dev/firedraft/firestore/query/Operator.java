package dev.firedraft.firestore.query;

public enum Operator {
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    ARRAY_CONTAINS("array-contains"),
    ARRAY_CONTAINS_ANY("array-contains-any"),
    IN("in"),
    NOT_IN("not-in"),
    /** No operator of Firestore's: it is sent as {@code >=} the prefix, and {@code <=} the prefix with U+F8FF after it. */
    STARTS_WITH("starts-with");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    /** As the SDKs spell it. */
    public String symbol() {
        return symbol;
    }

    public boolean takesList() {
        return this == IN || this == NOT_IN || this == ARRAY_CONTAINS_ANY;
    }

    /** Whether each value of its list is one alternative, as if they were joined by OR. */
    public boolean isDisjunction() {
        return this == IN || this == ARRAY_CONTAINS_ANY;
    }

    public boolean isEquality() {
        return this == EQUAL || this == IN;
    }

    public boolean isMembership() {
        return this == ARRAY_CONTAINS || this == ARRAY_CONTAINS_ANY;
    }

    public boolean isNegation() {
        return this == NOT_EQUAL || this == NOT_IN;
    }

    /** Whether it makes its field part of the sort; {@code !=} and {@code not-in} do. */
    public boolean isRange() {
        return !isEquality() && !isMembership();
    }

    /** {@code <}, {@code <=}, {@code >}, {@code >=} or {@code starts-with}. */
    public boolean isBound() {
        return isRange() && !isNegation();
    }
}
