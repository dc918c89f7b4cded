package dev.firedraft.rules.search;

import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.rules.search.Solver.Goal;
import dev.firedraft.rules.search.Solver.Want;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Takes a goal apart into goals for the tests in it. */
final class Goals {
    private Goals() {}

    /** The ways to reach it, each as goals that must all be reached. Empty for a single test. */
    static Optional<List<List<Goal>>> waysThrough(Goal goal, Attempt attempt) {
        Term term = goal.term();
        boolean wanted = goal.want() == Want.TRUE;
        if (term.is("&&") || term.is("||")) {
            List<Goal> parts = Lists.map(term.parts(), part -> new Goal(part, goal.want()));
            return Optional.of(term.is("&&") == wanted ? List.of(parts) : Lists.map(parts, List::of));
        }
        if (term.is("!")) {
            return only(new Goal(term.part(0), wanted ? Want.FALSE : Want.TRUE));
        }
        if (term.kind() == Term.Kind.VERBATIM
                || (term.kind() == Term.Kind.CALL
                        && term.text().equals("debug")
                        && term.parts().size() == 1)) {
            return only(new Goal(term.part(0), goal.want()));
        }
        if ((term.is("==") || term.is("!="))
                && (term.part(1).equals(Term.TRUE) || term.part(1).equals(Term.FALSE))
                && isTest(term.part(0))) {
            return only(new Goal(
                    term.is("==") == term.part(1).equals(Term.TRUE)
                            ? term.part(0)
                            : term.part(0).not(),
                    goal.want()));
        }
        return Lists.first(term.flatten(), part -> part.is("?"))
                .map(choice -> List.of(branch(goal, choice, true), branch(goal, choice, false)))
                .or(() -> byElement(term, wanted, attempt)
                        .map(spelled -> List.of(List.of(new Goal(spelled, goal.want())))));
    }

    private static Optional<List<List<Goal>>> only(Goal goal) {
        return Optional.of(List.of(List.of(goal)));
    }

    private static boolean isTest(Term term) {
        return (term.kind() == Term.Kind.OPERATION && !term.is("[]"))
                || (term.kind() == Term.Kind.CALL && term.text().startsWith("exists"))
                || (term.kind() == Term.Kind.METHOD && term.text().matches("has.*|matches"));
    }

    private static List<Goal> branch(Goal goal, Term choice, boolean first) {
        return List.of(
                new Goal(choice.part(0), first ? Want.TRUE : Want.FALSE),
                new Goal(KnownTerms.replaced(goal.term(), choice, choice.part(first ? 1 : 2)), goal.want()));
    }

    /** {@code hasAll}, {@code hasAny} and {@code hasOnly} as a test of each element that matters now. */
    private static Optional<Term> byElement(Term term, boolean wanted, Attempt attempt) {
        if (term.kind() != Term.Kind.METHOD
                || !term.text().matches("hasAll|hasAny|hasOnly")
                || term.parts().size() != 2) {
            return Optional.empty();
        }
        boolean swapped = term.part(0).kind() == Term.Kind.LIST;
        Term holder = term.part(swapped ? 1 : 0);
        Term listed = term.part(swapped ? 0 : 1);
        List<Term> elements = listed.kind() == Term.Kind.LIST ? listed.parts() : texts(listed, attempt);
        if (term.text().equals("hasAny") || term.text().equals(swapped ? "hasOnly" : "hasAll")) {
            return Optional.of(Terms.join(
                            term.text().equals("hasAny") ? "||" : "&&",
                            Lists.map(elements, element -> element.op("in", holder))))
                    .filter(any -> !elements.isEmpty());
        }
        List<Term> allowed = texts(listed, attempt);
        List<Term> extra = Lists.filter(texts(holder, attempt), element -> !allowed.contains(element));
        return Optional.of(Terms.all(Lists.map(
                wanted && !extra.isEmpty() ? extra : List.of(Terms.string("other")),
                element -> element.op("in", holder).not())));
    }

    private static List<Term> texts(Term list, Attempt attempt) {
        return Lists.map(
                Lists.sorted(
                        Lists.map(
                                Lists.ofType(
                                        Assignments.valueOf(list, attempt)
                                                .elements()
                                                .orElse(List.of()),
                                        RuleValue.Text.class),
                                RuleValue.Text::value),
                        Comparator.naturalOrder()),
                Terms::string);
    }
}
