package dev.firedraft.rules.condition;

import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Proves that one condition allows no request that another refuses. Whatever is not {@code &&} or {@code ||} is an
 * unknown that may be true or not, apart from a few facts about the caller and about updates.
 */
public final class Logic {
    private final Decisions decisions = new Decisions();
    private final Map<Term, Integer> unknowns = new LinkedHashMap<>();

    private Logic() {}

    /**
     * False where it is not so, and where the proof is too long.
     *
     * @param given what is known to hold
     */
    public static boolean implies(Term one, Term other, Term given) {
        if (one.equals(Term.FALSE) || Set.copyOf(other.joinedBy("||")).containsAll(one.joinedBy("||"))) {
            return true;
        }
        Logic logic = new Logic();
        Decisions decisions = logic.decisions;
        try {
            int claim = decisions.implies(logic.of(one), logic.of(other));
            for (Term fact : Lists.append(logic.facts(), given)) {
                claim = decisions.implies(logic.of(fact), claim);
            }
            return claim == Decisions.YES;
        } catch (Decisions.TooHard tooHard) {
            return false;
        }
    }

    private int of(Term written) {
        Term term = NormalForm.spelledOut(written);
        if (term.equals(Term.TRUE) || term.equals(Term.FALSE)) {
            return term.equals(Term.TRUE) ? Decisions.YES : Decisions.NO;
        }
        if (term.is("=>")) {
            return decisions.implies(of(term.part(0)), of(term.part(1)));
        }
        if (term.is("&&") || term.is("||")) {
            int result = of(term.part(0));
            for (Term part : term.parts().subList(1, term.parts().size())) {
                result = term.is("&&") ? decisions.and(of(part), result) : decisions.or(of(part), result);
            }
            return result;
        }
        int unknown = unknowns.computeIfAbsent(unordered(term), fresh -> decisions.newVariable());
        return needsCaller(term) ? decisions.and(unknown, of(Terms.SIGNED_IN)) : unknown;
    }

    /** Reading the uid or the token of nobody fails, and only three operators and a default can pass over a failure. */
    private static boolean needsCaller(Term term) {
        List<Term> parts = term.flatten();
        return (parts.contains(Terms.CALLER) || parts.contains(Terms.TOKEN))
                && Lists.none(
                        parts,
                        part -> part.is("&&") || part.is("||") || part.is("?") || part.kind() == Term.Kind.METHOD);
    }

    private static Term unordered(Term term) {
        if ((term.is("==") || term.is("!="))
                && term.parts().stream()
                        .noneMatch(side -> side.equals(Terms.CALLER)
                                || KnownTerms.literal(side).isPresent())
                && term.part(0).hashCode() > term.part(1).hashCode()) {
            return term.part(1).op(term.text(), term.part(0));
        }
        boolean ofSet = term.is("in")
                || (term.kind() == Term.Kind.METHOD
                        && term.text().matches("hasOnly|hasAll|hasAny")
                        && term.parts().size() == 2);
        if (!ofSet || term.part(1).kind() != Term.Kind.LIST) {
            return term;
        }
        List<Term> elements = Lists.sorted(Lists.distinct(term.part(1).parts()), Comparator.comparing(Term::hashCode));
        return term.withParts(List.of(term.part(0), Term.list(elements)));
    }

    /** The ways in which rules say that an update leaves a field alone, and how they follow from each other. */
    private List<Term> facts() {
        List<Term> facts = new ArrayList<>();
        for (Term keeps : unknowns.keySet()) {
            Term name = KnownTerms.KEEPS.first(keeps).orElse(null);
            if (name == null || name.kind() != Term.Kind.STRING) {
                continue;
            }
            Term before = Terms.STORED.member(name.text());
            Term after = Terms.INCOMING.member(name.text());
            Term owned = Terms.CALLER.op("==", before);
            Term stillOwned = Terms.CALLER.op("==", after);
            Term same = after.op("==", before);
            if (unknowns.containsKey(unordered(same)) || unknowns.containsKey(stillOwned)) {
                facts.add(follows(List.of(same), keeps));
                facts.add(follows(List.of(owned, stillOwned), keeps));
                facts.add(follows(List.of(owned, keeps), KnownTerms.join("&&", List.of(same, stillOwned))));
            }
            for (Term only : unknowns.keySet()) {
                Optional<List<String>> changed =
                        KnownTerms.CHANGES_ONLY.first(only).flatMap(KnownTerms::strings);
                if (changed.isPresent() && !changed.get().contains(name.text())) {
                    facts.add(follows(List.of(only), keeps));
                }
            }
        }
        return facts;
    }

    public static Term follows(List<Term> premises, Term conclusion) {
        return Term.operation("=>", List.of(KnownTerms.join("&&", premises), conclusion));
    }
}
