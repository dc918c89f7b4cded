package dev.firedraft.access.idiom;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Recognises the tests that a grant's {@code sets} can say. */
final class SetIdioms {
    private static final TermPattern REMOVED = new TermPattern("_.removeAll(_)");
    private static final TermPattern ADDED = new TermPattern("_.concat(_.removeAll(_))");

    private SetIdioms() {}

    static Optional<Assignment> read(Term test, Operation operation) {
        if (!test.is("==") || (operation != Operation.CREATE && operation != Operation.UPDATE)) {
            return Optional.empty();
        }
        boolean byCaller = test.part(0).equals(Terms.CALLER);
        Term written = test.part(byCaller ? 0 : 1);
        FieldUse use = FieldUse.of(test.part(byCaller ? 1 : 0), Terms.INCOMING).orElse(null);
        // Only a field that is set to null may be left out.
        if (use == null || !Objects.equals(use.fallback(), written.equals(Terms.NULL) ? Terms.NULL : null)) {
            return Optional.empty();
        }
        FieldPath field = use.path();
        Predicate<Term> isBefore = term -> FieldUse.of(term, Terms.STORED)
                .filter(stored -> stored.fallback() != null && stored.path().equals(field))
                .isPresent();
        return value(written)
                .map(value -> new Assignment(field, Transform.SET, value))
                .or(() -> KnownTerms.step(test)
                        .filter(step -> isBefore.test(written.part(0)))
                        .map(step -> new Assignment(field, Transform.INCREMENT, step)))
                .or(() -> REMOVED.match(written)
                        .filter(found -> isBefore.test(found.get(0)))
                        .flatMap(found -> elements(found.get(1)))
                        .map(value -> new Assignment(field, Transform.ARRAY_REMOVE, value)))
                .or(() -> ADDED.match(written)
                        .filter(found -> isBefore.test(found.get(0)))
                        .flatMap(found -> elements(found.get(1)))
                        .map(value -> new Assignment(field, Transform.ARRAY_UNION, value)));
    }

    private static Optional<Value> elements(Term list) {
        return value(list.kind() == Term.Kind.LIST && list.parts().size() == 1 ? list.part(0) : list);
    }

    private static Optional<Value> value(Term term) {
        if (term.kind() == Term.Kind.LIST) {
            List<Value> values = Lists.found(term.parts(), SetIdioms::value);
            return values.size() == term.parts().size() ? Optional.of(new Value.ListOf(values)) : Optional.empty();
        }
        return term.equals(Terms.CALLER)
                ? Optional.of(new Value.Caller())
                : term.equals(Terms.EMPTY_MAP) ? Optional.of(new Value.MapOf(Map.of())) : KnownTerms.literal(term);
    }
}
