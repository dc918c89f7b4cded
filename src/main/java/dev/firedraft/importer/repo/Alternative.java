package dev.firedraft.importer.repo;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One way through a condition: tests that must all hold.
 *
 * @param known the tests that a grant can say
 * @param rest the others, as they are written
 */
record Alternative(List<Grant> known, List<Term> rest) {
    static final Alternative OPEN = new Alternative(List.of(), List.of());

    static Alternative of(Grant known) {
        return new Alternative(List.of(known), List.of());
    }

    static Alternative unknown(Term test) {
        return new Alternative(List.of(), List.of(test));
    }

    Alternative and(Alternative other) {
        return new Alternative(
                Lists.distinct(Lists.concat(known, other.known)), Lists.distinct(Lists.concat(rest, other.rest)));
    }

    boolean asksAllOf(Alternative other) {
        return known.containsAll(other.known) && rest.containsAll(other.rest);
    }

    /** The text of the tests that are not known. */
    private String expression() {
        return Lists.join(rest, this::text, " && ");
    }

    private String text(Term term) {
        String text = rest.size() > 1 && (term.is("||") || term.is("?")) ? "(" + term.source() + ")" : term.source();
        return text.contains("//") ? text : Lists.join(text.lines().toList(), String::strip, " ");
    }

    /** @param exported makes an expression fit the place where an export writes it */
    Grant grant(PathTemplate guarded, UnaryOperator<String> exported, Predicate<FieldPath> needsNoGrant) {
        List<Grant> tests = new ArrayList<>();
        List<FieldPath> changeable = List.of();
        List<Assignment> values = new ArrayList<>();
        List<FieldPath> unchanged = new ArrayList<>();
        boolean impliesSignIn = known.contains(new Grant.SignedIn())
                && Lists.any(known, test -> Lists.any(Permit.of(test, guarded).conditions(), Condition::needsCaller));
        for (Grant test : known) {
            if (test instanceof Grant.OnlyFields only) {
                changeable = narrowed(changeable, withoutLast(only.fields(), needsNoGrant));
            } else if (test instanceof Grant.Unchanged kept) {
                unchanged.addAll(kept.fields());
            } else if (test instanceof Grant.Sets sets) {
                values.addAll(sets.values());
            } else if (!(test instanceof Grant.SignedIn && impliesSignIn)
                    && Lists.none(known, other -> isPartOf(test, other))) {
                tests.add(test);
            }
        }
        if (!unchanged.isEmpty()) {
            tests.add(new Grant.Unchanged(List.copyOf(unchanged)));
        }
        if (!rest.isEmpty()) {
            tests.add(new Grant.Custom(exported.apply(expression())));
        }
        Grant grant = tests.isEmpty()
                ? new Grant.Anyone()
                : tests.size() == 1 ? tests.get(0) : new Grant.All(List.copyOf(tests));
        Grant setting = values.isEmpty() ? grant : new Grant.Sets(grant, List.copyOf(values));
        return changeable.isEmpty() ? setting : new Grant.OnlyFields(setting, changeable);
    }

    /** Whether an export writes the test for the other grant anyway. */
    private static boolean isPartOf(Grant test, Grant other) {
        return other instanceof Grant.Account account
                ? !account.emailDomain().isEmpty()
                        && test.equals(new Grant.Claim("email_verified", new Value.Bool(true)))
                : falseEntry(other).map(Grant.Not::new).equals(Optional.of(test));
    }

    /** For a member grant, the test that the caller's entry is false. */
    private static Optional<Grant> falseEntry(Grant grant) {
        if (grant instanceof Grant.With with) {
            return falseEntry(with.grant()).map(inner -> new Grant.With(inner, with.bindings(), with.sources()));
        }
        if (grant instanceof Grant.OnDocument other) {
            return falseEntry(other.test()).map(inner -> new Grant.OnDocument(other.document(), inner));
        }
        return grant instanceof Grant.Member member
                ? Optional.of(new Grant.FieldMatch(new CallerKey(member.field()).entry(), new Value.Bool(false)))
                : Optional.empty();
    }

    /** Puts the keys of a map in the place of the whole map. */
    private static List<FieldPath> narrowed(List<FieldPath> fields, List<FieldPath> inner) {
        return fields.isEmpty()
                ? inner
                : Lists.flatMap(fields, map -> Lists.all(inner, key -> key.startsWith(map)) ? inner : List.of(map));
    }

    /** An export lists the counters that clients keep after a grant's own fields. */
    private static List<FieldPath> withoutLast(List<FieldPath> fields, Predicate<FieldPath> isCounter) {
        int end = fields.size();
        while (end > 1 && isCounter.test(fields.get(end - 1))) {
            end--;
        }
        return fields.subList(0, end);
    }
}
