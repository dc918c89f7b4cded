package dev.firedraft.rules;

import java.util.function.ToIntFunction;

/**
 * Counts how many of a request's 1,000 expressions a term takes when all of it is evaluated. As on the emulator, each name,
 * literal, list, path and operator is one, and {@code &&} and {@code ||} are two.
 */
public final class RulesCost {
    private RulesCost() {}

    /** {@code bodyOf} gives the expressions in the body of the function with a name, and 0 for a built-in one. */
    public static int of(Term term, ToIntFunction<String> bodyOf) {
        long count = switch (term.kind()) {
            case NAME, ID, STRING, OTHER_LITERAL, METHOD, LIST, MAP, PATH -> 1;
            case NUMBER -> term.text().startsWith("-") ? 2 : 1;
            case MEMBER -> isSubscript(term) ? 2 : 1;
            case CALL -> 1L + bodyOf.applyAsInt(term.text());
            case OPERATION ->
                term.is("&&") || term.is("||") ? 2L * (term.parts().size() - 1) : 1;
            case VERBATIM -> 0;
        };
        for (Term part : term.parts()) {
            count += of(part, bodyOf);
        }
        // Functions that each call the next twice would otherwise overflow.
        return (int) Math.min(count, term.kind() == Term.Kind.CALL ? Short.MAX_VALUE : Integer.MAX_VALUE / 2);
    }

    public static int of(Declaration.Helper function, ToIntFunction<String> bodyOf) {
        return 2 * function.lets().size() + of(Term.list(function.terms()), bodyOf) - 1;
    }

    private static boolean isSubscript(Term member) {
        return member.span() == null
                ? !Terms.isIdentifier(member.text())
                : member.source().endsWith("]");
    }
}
