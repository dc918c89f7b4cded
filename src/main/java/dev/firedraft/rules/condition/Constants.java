package dev.firedraft.rules.condition;

import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Works out what a condition's own literals decide, once its functions are written out. A value stays the same, and so does a failure. */
final class Constants {
    /** Stands for a term that fails whatever the request is. */
    private static final Term FAILURE = Term.leaf(Term.Kind.OTHER_LITERAL, "failure");

    private static final TermPattern DATA_OR_NULL = new TermPattern("get(_) == null ? null : get(_).data");

    private Constants() {}

    static Term folded(Term term) {
        if (term.parts().isEmpty()) {
            return term;
        }
        List<Term> parts = Lists.map(term.parts(), Constants::folded);
        Term whole = parts.equals(term.parts()) ? term : term.withParts(parts);
        if (whole.kind() == Term.Kind.MEMBER) {
            return lookedUp(parts.get(0))
                    .map(path -> FieldUse.LOOKUP.filled(path).member(whole.text()))
                    .orElse(whole);
        }
        if (!whole.is("[]") || parts.size() != 2) {
            return whole;
        }
        if (parts.get(1).kind() == Term.Kind.STRING) {
            return folded(parts.get(0).member(parts.get(1).text()));
        }
        List<Term> elements = parts.get(0).parts();
        boolean literal = parts.get(0).kind() == Term.Kind.LIST
                && Lists.all(elements, element -> element.kind() == Term.Kind.STRING);
        if (!literal
                || parts.get(1).kind() != Term.Kind.NUMBER
                || !parts.get(1).text().matches("\\d{1,4}")) {
            return whole;
        }
        int index = Integer.parseInt(parts.get(1).text());
        return index < elements.size() ? elements.get(index) : FAILURE;
    }

    /** Whether it fails for every request, as nothing in it can pass over a failure. */
    static boolean fails(Term term) {
        return term.equals(FAILURE)
                || (!term.is("&&")
                        && !term.is("||")
                        && !term.is("?")
                        && !(term.kind() == Term.Kind.METHOD && term.text().equals("get"))
                        && Lists.any(term.parts(), Constants::fails));
    }

    /** The path, for a term that gives a document's fields, or null where it is missing. */
    static Optional<Term> lookedUp(Term term) {
        return DATA_OR_NULL
                .match(term)
                .filter(found -> found.get(0).equals(found.get(1)))
                .map(found -> found.get(0));
    }
}
