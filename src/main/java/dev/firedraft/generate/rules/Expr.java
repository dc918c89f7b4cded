package dev.firedraft.generate.rules;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition in the rules language.
 *
 * @param text the whole of a condition without terms, or the operator between the terms
 * @param cost the most expressions that it takes to evaluate
 */
record Expr(String text, List<Expr> terms, int cost) {
    static final Expr TRUE = new Expr("true", List.of(), 1);
    static final Expr FALSE = new Expr("false", List.of(), 1);

    /** What an {@code &&} or {@code ||} costs when both of its sides are evaluated. */
    static final int JOIN_COST = 2;

    private static final int WIDTH = 110;

    /** The compiler refuses an expression about 100 levels deep, and each term of a chain is a level. */
    private static final int LONGEST_CHAIN = 25;

    static Expr all(List<Expr> terms) {
        return join("&&", terms, TRUE, FALSE);
    }

    static Expr all(Expr... terms) {
        return all(List.of(terms));
    }

    static Expr any(List<Expr> terms) {
        return join("||", terms, FALSE, TRUE);
    }

    static Expr any(Expr... terms) {
        return any(List.of(terms));
    }

    /** Evaluates {@code rest} only behind a gate, which then costs little where it is shut. */
    static Expr gated(Expr gate, Expr rest) {
        return gate.equals(TRUE) || rest.terms.isEmpty()
                ? all(gate, rest)
                : new Expr("&&", List.of(gate, rest), gate.cost + JOIN_COST + rest.cost);
    }

    /** For a condition of which only a part is ever evaluated at once. */
    Expr cheaperBy(int unevaluated) {
        return terms.isEmpty() ? this : new Expr(text, terms, cost - unevaluated);
    }

    /** On one line where that fits after {@code used} columns, else with a line for each term. */
    String render(int used, String indent) {
        String line = oneLine();
        if (terms.isEmpty() || used + line.length() <= WIDTH) {
            return line;
        }
        return Lists.join(
                chain(),
                term -> term.bracketed(term.render(indent.length() + text.length() + 2, indent + "  ")),
                "\n" + indent + text + " ");
    }

    // Written out, since a record's own would go through all the terms, and the cost tells most apart.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expr expr && cost == expr.cost && text.equals(expr.text) && terms.equals(expr.terms);
    }

    @Override
    public int hashCode() {
        return 31 * (terms.isEmpty() ? text : terms.get(terms.size() - 1)).hashCode() + cost;
    }

    private String oneLine() {
        return terms.isEmpty() ? text : Lists.join(chain(), term -> term.bracketed(term.oneLine()), " " + text + " ");
    }

    private String bracketed(String rendered) {
        return terms.isEmpty() ? rendered : "(" + rendered + ")";
    }

    private List<Expr> chain() {
        if (terms.size() <= LONGEST_CHAIN) {
            return terms;
        }
        List<Expr> groups = new ArrayList<>();
        for (int from = 0; from < terms.size(); from += LONGEST_CHAIN) {
            groups.add(new Expr(text, terms.subList(from, Math.min(terms.size(), from + LONGEST_CHAIN)), 0));
        }
        return new Expr(text, groups, 0).chain();
    }

    private static Expr join(String operator, List<Expr> terms, Expr neutral, Expr decisive) {
        if (terms.contains(decisive)) {
            return decisive;
        }
        List<Expr> needed = terms.contains(neutral) ? Lists.filter(terms, term -> !term.equals(neutral)) : terms;
        needed = needed.size() > 1 ? Lists.distinct(needed) : needed;
        if (needed.size() <= 1) {
            return needed.isEmpty() ? neutral : needed.get(0);
        }
        List<Expr> flat = new ArrayList<>(needed.size());
        int cost = JOIN_COST * (needed.size() - 1);
        for (Expr term : needed) {
            if (!term.terms.isEmpty() && term.text.equals(operator)) {
                flat.addAll(term.terms);
            } else {
                flat.add(term);
            }
            cost += term.cost;
        }
        return new Expr(operator, List.copyOf(flat), cost);
    }
}
