package dev.firedraft.rules.condition;

import dev.firedraft.model.Constraint;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** How single tests follow from each other, so that a raised limit or a longer list is not taken for a new demand. */
public final class Entailments {
    private static final TermPattern ONLY = new TermPattern("_.hasOnly(_)");
    private static final TermPattern WITH_DEFAULT = new TermPattern("_.get(_, _)");

    private Entailments() {}

    /** The facts by which tests of the second condition follow from those of the first, for {@link Logic}. */
    public static Term between(Term held, Term asked) {
        List<Term> wanted = tests(asked);
        return Terms.all(Lists.flatMap(
                tests(held),
                one -> Lists.map(
                        Lists.filter(
                                wanted,
                                other -> !one.equals(other)
                                        && (follows(one, other) || follows(one, withoutDefault(other)))),
                        other -> Logic.follows(List.of(one), other))));
    }

    /** What {@code &&} and {@code ||} join, at any depth. */
    public static List<Term> tests(Term condition) {
        return condition.is("&&") || condition.is("||")
                ? Lists.distinct(Lists.flatMap(condition.parts(), Entailments::tests))
                : List.of(condition);
    }

    private static boolean follows(Term one, Term other) {
        if (one.equals(other) || one.parts().size() != 2 || other.parts().size() != 2) {
            return one.equals(other);
        }
        if (other.is("is") && other.part(1).text().equals("string")) {
            return Lists.any(
                            one.flatten(),
                            part -> part.kind() == Term.Kind.METHOD
                                    && part.text().matches("matches|toUtf8")
                                    && part.part(0).equals(other.part(0)))
                    || (one.is("in")
                            && one.part(0).equals(other.part(0))
                            && KnownTerms.strings(one.part(1)).isPresent());
        }
        if (!one.part(0).equals(other.part(0))) {
            return false;
        }
        if (other.part(1).kind() == Term.Kind.LIST) {
            boolean lists = one.part(1).kind() == Term.Kind.LIST
                    && ((one.is("in") && other.is("in"))
                            || (ONLY.match(one).isPresent() && ONLY.match(other).isPresent()));
            return lists
                    ? other.part(1).parts().containsAll(one.part(1).parts())
                    : one.is("==") && other.is("in") && other.part(1).parts().contains(one.part(1));
        }
        if (other.is("is")) {
            return one.is("is")
                    && other.part(1).text().equals("number")
                    && one.part(1).text().matches("int|float");
        }
        Optional<BigDecimal> held = end(one);
        Optional<BigDecimal> asked = end(other);
        return held.isPresent()
                && asked.isPresent()
                && other.text().endsWith("=")
                && one.text().charAt(0) == other.text().charAt(0)
                && held.get().compareTo(asked.get()) * (one.text().startsWith("<") ? 1 : -1) <= 0;
    }

    /** A time's end is in seconds from the request. */
    private static Optional<BigDecimal> end(Term test) {
        return Bounds.of(test.is("<") || test.is(">") ? test.part(0).op(test.text() + "=", test.part(1)) : test)
                .map(range -> range.ends().get(0))
                .flatMap(end -> end instanceof Value.Decimal number
                        ? Optional.of(number.value())
                        : Constraint.Range.fromNow(end).map(time -> BigDecimal.valueOf(time.toSeconds())));
    }

    /** A test that held of a field which was there holds whatever the default is. */
    private static Term withoutDefault(Term term) {
        return WITH_DEFAULT
                .match(term)
                .filter(found -> found.get(1).kind() == Term.Kind.STRING)
                .map(found -> found.get(0).member(found.get(1).text()))
                .orElseGet(() -> term.parts().isEmpty()
                        ? term
                        : term.withParts(Lists.map(term.parts(), Entailments::withoutDefault)));
    }
}
