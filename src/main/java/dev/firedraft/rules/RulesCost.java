package dev.firedraft.rules;

import java.util.function.ToIntFunction;

/**
 * Counts how many of a request's 1,000 expressions a term takes when all of it is evaluated. As on the emulator, each name,
 * literal, list, path and operator is one, and {@code &&} and {@code ||} are two.
 */
public final class RulesCost {
    public static final int OF_LET = 2;
    private static final int OF_JUNCTION = 2;

    private RulesCost() {}

    /** {@code bodyOf} gives the expressions in the body of the function with a name, and 0 for a built-in one. */
    public static int of(Term term, ToIntFunction<String> bodyOf) {
        long count = (long) ofItself(term) + (term.kind() == Term.Kind.CALL ? bodyOf.applyAsInt(term.text()) : 0);
        for (Term part : term.parts()) {
            count += of(part, bodyOf);
        }
        // Functions that each call the next twice would otherwise overflow.
        return (int) Math.min(count, term.kind() == Term.Kind.CALL ? Short.MAX_VALUE : Integer.MAX_VALUE / 2);
    }

    public static int of(Declaration.Helper function, ToIntFunction<String> bodyOf) {
        return OF_LET * function.lets().size() + of(Term.list(function.terms()), bodyOf) - 1;
    }

    /** Without its parts. */
    public static int ofItself(Term term) {
        return switch (term.kind()) {
            case NAME, ID, STRING, OTHER_LITERAL, METHOD, LIST, MAP, PATH, CALL -> 1;
            case NUMBER -> term.text().startsWith("-") ? 2 : 1;
            case MEMBER -> isSubscript(term) ? 2 : 1;
            case OPERATION ->
                term.is("&&") || term.is("||") ? OF_JUNCTION * (term.parts().size() - 1) : 1;
            case VERBATIM -> 0;
        };
    }

    private static boolean isSubscript(Term member) {
        return member.span() == null
                ? !Terms.isIdentifier(member.text())
                : member.source().endsWith("]");
    }
}
