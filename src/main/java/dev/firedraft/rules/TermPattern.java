package dev.firedraft.rules;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An expression with holes, each written {@code _}, such as {@code _.keys().hasOnly(_)}. */
public final class TermPattern {
    private static final Term HOLE = Term.leaf(Term.Kind.NAME, "_");
    private final Term pattern;

    public TermPattern(String text) {
        pattern = RulesReader.expression(text);
    }

    /** What stands in the holes, from left to right. */
    public Optional<List<Term>> match(Term term) {
        List<Term> found = new ArrayList<>();
        return match(pattern, term, found) ? Optional.of(found) : Optional.empty();
    }

    /** What stands in the first hole. */
    public Optional<Term> first(Term term) {
        return match(term).map(found -> found.get(0));
    }

    public Term filled(Term... values) {
        return fill(pattern, List.of(values).iterator());
    }

    private static boolean match(Term pattern, Term term, List<Term> found) {
        if (pattern.equals(HOLE)) {
            return found.add(term);
        }
        return pattern.kind() == term.kind()
                && pattern.text().equals(term.text())
                && pattern.parts().size() == term.parts().size()
                && IntStream.range(0, term.parts().size())
                        .allMatch(at -> match(pattern.part(at), term.part(at), found));
    }

    private static Term fill(Term pattern, Iterator<Term> values) {
        return pattern.equals(HOLE)
                ? values.next()
                : pattern.withParts(Lists.map(pattern.parts(), part -> fill(part, values)));
    }
}
