package dev.firedraft.rules.condition;

import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes out every call of a function, and puts positions in the place of wildcards. That keeps the meaning, as an
 * argument or a {@code let} that fails does harm only where it is used.
 */
final class Inliner {
    static final int MAX_TERMS = 50_000;
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_DEPTH = 300;

    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    private int steps;

    Term inline(Term term, MatchBlock block) {
        return inline(term, block, Map.of(), 0);
    }

    Term inline(Term term, MatchBlock block, Map<String, Term> locals, int depth) {
        if (++steps > MAX_STEPS || depth > MAX_DEPTH) {
            throw new TooLarge();
        }
        if (term.kind() == Term.Kind.NAME) {
            return locals.getOrDefault(term.text(), block.variable(term.text()).orElse(term));
        }
        List<Term> parts = new ArrayList<>();
        for (Term part : term.parts()) {
            parts.add(inline(part, block, locals, depth + 1));
        }
        MatchBlock.Defined called =
                term.kind() == Term.Kind.CALL ? block.function(term.text()).orElse(null) : null;
        if (called != null && called.helper().parameters().size() == parts.size()) {
            Map<String, Term> inner = new HashMap<>();
            for (int at = 0; at < parts.size(); at++) {
                inner.put(called.helper().parameters().get(at), parts.get(at));
            }
            for (Declaration.Let let : called.helper().lets()) {
                inner.put(let.name(), inline(let.value(), called.home(), inner, depth + 1));
            }
            return inline(called.helper().result(), called.home(), inner, depth + 1);
        }
        if (term.kind() == Term.Kind.VERBATIM) {
            return parts.get(0);
        }
        Term whole = term.withParts(parts);
        if (whole.size() > MAX_TERMS || whole.depth() > MAX_DEPTH) {
            throw new TooLarge();
        }
        return whole;
    }
}
