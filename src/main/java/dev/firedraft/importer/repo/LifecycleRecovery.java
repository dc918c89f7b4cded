package dev.firedraft.importer.repo;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds life cycles among the grants of a collection.
 *
 * @param updates what the rules allow of an update
 */
record LifecycleRecovery(Term updates) {
    /** An update grant that is one transition. */
    private record Move(Grant grant, List<Value> from, Value to, Grant by, List<FieldPath> fields) {}

    CollectionDef of(CollectionDef collection) {
        CollectionDef found = collection;
        for (Field state : collection.fields()) {
            found = withLifecycle(found, state);
        }
        return found;
    }

    private CollectionDef withLifecycle(CollectionDef collection, Field state) {
        FieldPath path = FieldPath.of(state.name());
        List<Grant> all = collection.access().of(Operation.UPDATE);
        List<Move> moves = Lists.found(all, grant -> move(grant, path));
        List<Grant> others = Lists.filter(
                all, grant -> Lists.none(moves, move -> move.grant().equals(grant)));
        List<Grant> creates = collection.access().of(Operation.CREATE);
        List<Optional<Grant.FieldMatch>> tests = Lists.distinct(Lists.map(creates, grant -> stateTest(grant, path)));
        Optional<Grant.FieldMatch> start = tests.size() == 1 ? tests.get(0) : Optional.empty();
        if ((moves.isEmpty() && (start.isEmpty() || state.allowed().isEmpty())) || !staysOtherwise(path, moves)) {
            return collection;
        }
        Map<Lifecycle.Transition, List<Grant>> byMove = new LinkedHashMap<>();
        moves.forEach(move -> byMove.computeIfAbsent(
                        new Lifecycle.Transition(move.from(), move.to(), List.of(), move.fields()),
                        same -> new ArrayList<>())
                .add(move.by()));
        Lifecycle lifecycle = new Lifecycle(
                start.map(test -> states(test.test())).orElse(List.of()),
                byMove.entrySet().stream()
                        .map(entry -> entry.getKey().withBy(List.copyOf(entry.getValue())))
                        .toList());
        // An export leaves out of a new document what only transitions fill.
        Predicate<Assignment> implied = set -> set.value() instanceof Value.Null
                && Lists.any(moves, move -> names(move.grant(), set.field()))
                && Lists.none(others, grant -> names(grant, set.field()));
        return collection
                .withFields(
                        Lists.replace(collection.fields(), collection.fields().indexOf(state), state.with(lifecycle)))
                .withAccess(collection
                        .access()
                        .with(Operation.UPDATE, others)
                        .with(
                                Operation.CREATE,
                                Lists.map(
                                        creates,
                                        grant -> without(grant, test -> start.equals(Optional.of(test)), implied))));
    }

    /** Whether only these moves change the field or, with none, only the grants that name it. */
    private boolean staysOtherwise(FieldPath state, List<Move> moves) {
        Term name = Terms.string(state.first());
        List<Term> changing = Lists.filter(
                updates.flatten(),
                term -> moves.isEmpty()
                        ? KnownTerms.CHANGES_ONLY
                                .first(term)
                                .filter(names -> names.parts().contains(name))
                                .isPresent()
                        : term.is("==")
                                && term.part(0).equals(Terms.INCOMING.member(state.first()))
                                && KnownTerms.literal(term.part(1))
                                        .filter(to -> Lists.any(
                                                moves, move -> move.to().equals(to)))
                                        .isPresent());
        return Logic.implies(
                updates, KnownTerms.join("||", Lists.append(changing, KnownTerms.KEEPS.filled(name))), Term.TRUE);
    }

    private static Optional<Move> move(Grant grant, FieldPath state) {
        if (!(grant instanceof Grant.OnlyFields limited && limited.grant() instanceof Grant.Sets sets)
                || !limited.fields().get(0).equals(state)) {
            return Optional.empty();
        }
        List<FieldPath> fields = Lists.filter(
                limited.fields(),
                field -> Lists.none(sets.values(), set -> set.field().equals(field)));
        return Lists.first(sets.values(), set -> set.field().equals(state) && set.transform() == Transform.SET)
                .flatMap(to -> stateTest(sets, state)
                        .map(from -> new Move(
                                grant,
                                states(from.test()),
                                to.value(),
                                without(sets, from::equals, to::equals),
                                fields)));
    }

    private static boolean names(Grant grant, FieldPath field) {
        return grant instanceof Grant.OnlyFields limited && limited.fields().contains(field);
    }

    private static List<Grant> tests(Grant grant) {
        return grant instanceof Grant.Sets sets
                ? tests(sets.grant())
                : grant instanceof Grant.All all ? all.grants() : List.of(grant);
    }

    private static Optional<Grant.FieldMatch> stateTest(Grant grant, FieldPath state) {
        return Lists.last(Lists.filter(
                Lists.ofType(tests(grant), Grant.FieldMatch.class),
                test -> test.field().equals(state) && !states(test.test()).isEmpty()));
    }

    private static List<Value> states(Match test) {
        return test.match(
                equals -> List.of(equals.value()),
                Match.In::values,
                contains -> List.of(),
                absent -> List.of(),
                same -> List.of(),
                differs -> List.of(),
                includes -> List.of());
    }

    private static Grant without(Grant grant, Predicate<Grant> test, Predicate<Assignment> value) {
        List<Grant> left = Lists.filter(tests(grant), test.negate());
        List<Assignment> values =
                grant instanceof Grant.Sets sets ? Lists.filter(sets.values(), value.negate()) : List.of();
        Grant who = left.isEmpty() ? new Grant.Anyone() : left.size() == 1 ? left.get(0) : new Grant.All(left);
        return values.isEmpty() ? who : new Grant.Sets(who, values);
    }
}
