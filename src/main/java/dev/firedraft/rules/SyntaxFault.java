package dev.firedraft.rules;

import org.antlr.v4.runtime.Token;

/** Why a text is not in the rules language, as a sentence, and where. */
public final class SyntaxFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final int column;
    private final String reason;

    SyntaxFault(Token at, String reason) {
        super(
                "Line " + at.getLine() + ", column " + (at.getCharPositionInLine() + 1) + ": " + reason,
                null,
                false,
                false);
        line = at.getLine();
        column = at.getCharPositionInLine() + 1;
        this.reason = reason;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    public String reason() {
        return reason;
    }
}
