package dev.firedraft.amount;

/** Why a formula has no value, as a phrase: "dua is not a variable". */
public final class FormulaException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String reason;

    FormulaException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
