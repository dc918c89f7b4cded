package dev.firedraft.importer.repo;

import dev.firedraft.access.idiom.GrantIdioms;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.importer.repo.shape.WriteChecks;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits one statement's condition into the ways through it, for one operation on one collection.
 *
 * @param checks null for a statement that guards many collections
 * @param ownersStay whether an owner grant keeps an update from changing the owner
 */
record AlternativeFinder(
        Statement statement, GrantIdioms idioms, @Nullable WriteChecks checks, HelperRoles roles, boolean ownersStay) {
    /** A condition with more is left in one piece. */
    private static final int MAX_ALTERNATIVES = 32;

    List<Alternative> alternatives() {
        return Lists.map(alternatives(statement.allow().condition()), this::withoutOwnerChecks);
    }

    private List<Alternative> alternatives(Term written) {
        Optional<Grant> role = roles.call(written, statement.block(), this::meaning, idioms);
        if (role.isPresent()) {
            return List.of(Alternative.of(role.get()));
        }
        Term meaning = meaning(written);
        boolean joinsRole =
                written.kind() != Term.Kind.CALL && roles.standsIn(written, statement.block(), idioms.catalog());
        Optional<List<Alternative>> known = joinsRole ? Optional.empty() : known(meaning);
        if (known.isPresent()) {
            return known.get();
        }

        if (written.is("&&") || written.is("||")) {
            List<List<Alternative>> parts = Lists.map(written.parts(), this::alternatives);
            boolean anyKnown = !parts.equals(Lists.map(written.parts(), part -> List.of(Alternative.unknown(part))));
            Optional<List<Alternative>> split = combined(written.text(), parts).filter(alternatives -> anyKnown);
            if (split.isPresent()) {
                return split.get();
            }
        }
        Optional<List<Alternative>> opened = statement
                .block()
                .body(written)
                .filter(body -> !idioms.cautious())
                .map(this::alternatives)
                .filter(ways ->
                        Lists.any(ways, way -> Lists.any(way.known(), test -> !(test instanceof Grant.SignedIn))));
        if (opened.isPresent()) {
            return opened.get();
        }
        // The call stays whole, and the grant says what it is known to demand.
        return List.of(meaning.joinedBy("&&").stream()
                .flatMap(test -> new AlternativeFinder(statement, idioms.cautiously(), checks, roles, ownersStay)
                        .known(test).stream())
                .filter(alternatives -> alternatives.size() == 1)
                .map(alternatives -> alternatives.get(0))
                .reduce(Alternative.unknown(written), Alternative::and));
    }

    private Optional<List<Alternative>> known(Term test) {
        if (test.equals(Term.FALSE) || (checks != null && checks.isCounterMove(test))) {
            return Optional.of(List.of());
        }
        if (test.equals(Term.TRUE) || (checks != null && checks.explains(test))) {
            return Optional.of(List.of(Alternative.OPEN));
        }
        Optional<Grant> grant = idioms.read(test);
        if (grant.isPresent()) {
            return Optional.of(List.of(Alternative.of(grant.get())));
        }
        if (!test.is("&&") && !test.is("||")) {
            return Optional.empty();
        }
        List<List<Alternative>> parts = new ArrayList<>();
        for (Term part : test.parts()) {
            Optional<List<Alternative>> alternatives = known(part);
            if (alternatives.isEmpty()) {
                return alternatives;
            }
            parts.add(alternatives.get());
        }
        return combined(test.text(), parts);
    }

    static Optional<List<Alternative>> combined(String operator, List<List<Alternative>> parts) {
        List<Alternative> all = parts.get(0);
        for (List<Alternative> part : parts.subList(1, parts.size())) {
            all = operator.equals("||") ? Lists.union(all, part) : product(all, part);
            if (all.size() > MAX_ALTERNATIVES) {
                return Optional.empty();
            }
        }
        return Optional.of(all);
    }

    /** Multiplying out two choices can give ways that only repeat a shorter one. */
    private static List<Alternative> product(List<Alternative> some, List<Alternative> more) {
        List<Alternative> all = Lists.distinct(Lists.flatMap(some, one -> Lists.map(more, one::and)));
        return some.size() == 1 || more.size() == 1
                ? all
                : Lists.filter(all, way -> Lists.none(all, other -> way.asksAllOf(other) && !other.asksAllOf(way)));
    }

    /** An owner grant already keeps an update from changing the owner. */
    private Alternative withoutOwnerChecks(Alternative alternative) {
        if (idioms.operation() != Operation.UPDATE || !ownersStay) {
            return alternative;
        }
        List<Grant> known = alternative.known();
        Predicate<FieldPath> isOwner = field -> known.contains(Grant.Owner.of(field));
        return new Alternative(
                Lists.filter(
                        known,
                        grant -> keptBy(grant).filter(isOwner).isEmpty()
                                && !(grant instanceof Grant.Sets sets
                                        && Lists.all(
                                                sets.values(),
                                                set -> isOwner.test(set.field())
                                                        && set.transform() == Transform.SET
                                                        && set.value() instanceof Value.Caller))),
                Lists.filter(
                        alternative.rest(),
                        written -> unchanged(meaning(written)).filter(isOwner).isEmpty()));
    }

    private static Optional<FieldPath> keptBy(Grant grant) {
        if (grant instanceof Grant.Incoming incoming) {
            return Optional.of(incoming.field())
                    .filter(field -> incoming.test().equals(new Match.SameAs(FieldOrWildcard.of(field))));
        }
        return grant instanceof Grant.Unchanged unchanged
                ? Optional.of(unchanged.fields().get(0))
                : Optional.empty();
    }

    /** The field that a test keeps as it is, or keeps the caller's. */
    private static Optional<FieldPath> unchanged(Term test) {
        Optional<FieldUse> stillOwned = test.is("==") && test.part(0).equals(Terms.CALLER)
                ? FieldUse.of(test.part(1), Terms.INCOMING)
                : Optional.empty();
        Optional<FieldUse> same = KnownTerms.sameBeforeAndAfter(test).or(() -> stillOwned);
        return KnownTerms.kept(test).or(() -> same.map(FieldUse::path));
    }

    private Term meaning(Term written) {
        return statement.meaning(written, idioms.guarded(), idioms.operation());
    }
}
