package dev.firedraft.rules.condition;

import dev.firedraft.firestore.Operation;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Gives one spelling to conditions that allow the same requests. Only whether a condition is true counts: false and an
 * error both refuse, and {@code ||} is true where either side is, even if the other fails.
 */
final class NormalForm {
    private static final TermPattern DEBUG = new TermPattern("debug(_)");
    private static final TermPattern WITH_DEFAULT = new TermPattern("_.get(_, _)");
    private static final TermPattern HAS_ANY = new TermPattern("_.hasAny(_)");

    private static final TermPattern HAS_KEY = new TermPattern("_.keys().hasAll([_])");
    private static final TermPattern GET = new TermPattern("get(_)");

    private NormalForm() {}

    static Term of(Term term, Operation operation) {
        return spelled(Constants.folded(term), operation);
    }

    private static Term spelled(Term term, Operation operation) {
        if (term.is("&&") || term.is("||")) {
            List<Term> parts = new ArrayList<>();
            for (Term part : term.parts()) {
                parts.add(spelled(part, operation));
            }
            return KnownTerms.join(term.text(), parts);
        }
        if (DEBUG.match(term).isPresent()) {
            return spelled(term.part(0), operation);
        }
        if (Constants.fails(term)) {
            return Term.FALSE;
        }
        if (term.is("==") || term.is("!=")) {
            return comparison(term.text(), term.part(0), term.part(1), operation);
        }
        if (term.is("!")) {
            return negation(term, operation);
        }
        if (term.is("in")
                && isClaim(term.part(0))
                && KnownTerms.strings(term.part(1)).isPresent()) {
            Predicate<Term> differs = it ->
                    KnownTerms.literal(it).isPresent() && !term.part(1).parts().contains(it);
            return withoutDefault(term.part(0), differs).op("in", term.part(1));
        }
        if (isClaim(term) || FieldUse.of(term).isPresent()) {
            return comparison("==", term, Term.TRUE, operation);
        }
        return KnownTerms.join("||", byKey(term));
    }

    /** A claim or another document's field among strings, as one comparison for each; any other term as it is. */
    static Term spelledOut(Term term) {
        boolean isClaimOrLookup = term.is("in")
                && (isClaim(term.part(0)) || FieldUse.lookupIn(term.part(0)).isPresent());
        return isClaimOrLookup && KnownTerms.strings(term.part(1)).isPresent()
                ? KnownTerms.join(
                        "||",
                        Lists.map(term.part(1).parts(), value -> comparison("==", term.part(0), value, Operation.LIST)))
                : term;
    }

    private static Term negation(Term term, Operation operation) {
        Term inner = term.part(0);
        if (inner.is("==") || inner.is("!=")) {
            return comparison(inner.is("==") ? "!=" : "==", inner.part(0), inner.part(1), operation);
        }
        Optional<List<Term>> hasKey = HAS_KEY.match(inner)
                .filter(found ->
                        FieldUse.of(found.get(0)).filter(use -> !use.isField()).isPresent());
        if (hasKey.isPresent()) {
            return hasKey.get().get(1).op("in", hasKey.get().get(0)).not();
        }
        boolean ofId = inner.is("in")
                && (inner.part(0).kind() == Term.Kind.ID || inner.part(0).kind() == Term.Kind.STRING);
        if (ofId && KnownTerms.strings(inner.part(1)).isPresent()) {
            return KnownTerms.join(
                    "&&", Lists.map(inner.part(1).parts(), id -> comparison("!=", inner.part(0), id, operation)));
        }
        return KnownTerms.join("&&", Lists.map(byKey(inner), test -> term.withParts(List.of(test))));
    }

    /** One test for each key that {@code hasAny} looks for among a document's keys; else the term alone. */
    private static List<Term> byKey(Term term) {
        return HAS_ANY.match(term)
                .filter(found -> found.get(0).kind() == Term.Kind.METHOD
                        && found.get(0).text().matches("keys|affectedKeys")
                        && KnownTerms.strings(found.get(1)).isPresent())
                .map(found ->
                        Lists.map(found.get(1).parts(), key -> HAS_ANY.filled(found.get(0), Term.list(List.of(key)))))
                .orElse(List.of(term));
    }

    private static Term comparison(String operator, Term one, Term other, Operation operation) {
        boolean equal = operator.equals("==");
        if (one.kind() == Term.Kind.STRING && other.kind() == Term.Kind.STRING) {
            return one.equals(other) == equal ? Term.TRUE : Term.FALSE;
        }
        Term left = rank(one) <= rank(other) ? one : other;
        Term right = rank(one) <= rank(other) ? other : one;
        if (!equal && (left.equals(Terms.CALLER) || left.equals(Terms.TOKEN)) && right.equals(Terms.NULL)) {
            return Terms.SIGNED_IN;
        }
        Optional<Term> document = GET.first(left).or(() -> Constants.lookedUp(left));
        if (!equal && right.equals(Terms.NULL) && document.isPresent()) {
            return Terms.call("exists", document.get());
        }
        if (equal
                && left.is("?")
                && right.kind() == Term.Kind.STRING
                && left.part(2).kind() == Term.Kind.STRING
                && !left.part(2).equals(right)) {
            return KnownTerms.join(
                    "&&",
                    List.of(spelled(left.part(0), operation), comparison(operator, left.part(1), right, operation)));
        }
        // A default that cannot match refuses as a missing key does. A query is judged by other means than values.
        if (equal && isClaim(left) && KnownTerms.literal(right).isPresent()) {
            Predicate<Term> differs = it ->
                    it.kind() != Term.Kind.NUMBER && KnownTerms.literal(it).isPresent() && !it.equals(right);
            return withoutDefault(left, differs).op(operator, right);
        }
        if (equal
                && left.equals(Terms.CALLER)
                && operation != Operation.LIST
                && FieldUse.of(right).isPresent()) {
            return left.op(operator, withoutDefault(right, List.of(Terms.NULL, Terms.string(""))::contains));
        }
        return left.op(operator, right);
    }

    private static Term withoutDefault(Term term, Predicate<Term> neverMatches) {
        return WITH_DEFAULT
                .match(term)
                .filter(found -> found.get(1).kind() == Term.Kind.STRING && neverMatches.test(found.get(2)))
                .map(found -> found.get(0).member(found.get(1).text()))
                .orElse(term);
    }

    private static boolean isClaim(Term term) {
        return (term.kind() == Term.Kind.MEMBER || WITH_DEFAULT.match(term).isPresent())
                && term.part(0).equals(Terms.TOKEN);
    }

    /** The side with the lower rank goes first. */
    private static int rank(Term side) {
        if (side.equals(Terms.CALLER)) {
            return 0;
        }
        if (side.kind() == Term.Kind.ID) {
            return 1;
        }
        if (FieldUse.of(side, Terms.INCOMING).isPresent()) {
            return 2;
        }
        return KnownTerms.literal(side).isPresent() ? 4 : 3;
    }
}
