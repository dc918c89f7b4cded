package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Standing;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A create that chooses a field which its caller may not update and others may, as an order that is created as paid.
 *
 * @param start the value that the patterns create it with, if they say
 */
public record UnguardedStart(Guard guard, Permit creator, PlacedField field, Optional<Value> start) {
    public static List<UnguardedStart> in(Guard guard, Policy policy) {
        List<Permit> creators =
                Lists.filter(guard.permits(Operation.CREATE), permit -> !TrustedWrite.isAppointed(permit));
        if (creators.isEmpty()) {
            return List.of();
        }
        List<Schema.Written> writes = policy.schema().writesTo(guard.collection());
        List<UnguardedStart> found = new ArrayList<>();
        for (PlacedField placed : PlacedField.matching(guard.collection(), UnguardedStart::canBeGuarded)) {
            FieldPath path = placed.path();
            if (guard.fields().lockOn(path).isEmpty() && isForOthers(placed, guard, writes)) {
                Optional<Value> start = Lists.firstFound(
                        writes,
                        write -> write.step().kind() == Step.WriteKind.CREATE
                                ? Lists.first(
                                                write.step().values(),
                                                value -> value.field().equals(path)
                                                        && value.value().isLiteral())
                                        .map(Assignment::value)
                                : Optional.empty());
                Lists.filter(
                                creators,
                                creator -> !creator.pins(path)
                                        && !mayUpdate(creator, path, guard)
                                        && !makesEveryMove(creator, placed, guard))
                        .forEach(creator -> found.add(new UnguardedStart(guard, creator, placed, start)));
            }
        }
        return found;
    }

    public Finding finding() {
        return FindingType.UNGUARDED_START.at(
                Place.of(guard.path(), field.path()),
                "A new document of " + guard.path() + " can start with any " + field.path(),
                "Others decide it later, and " + GrantWords.of(creator.grant())
                        + " may not, but can choose it in the create. Say how it starts, by \"start\" on the field or \"sets\" on the create grant.");
    }

    /** A required text or time has no one value to start with, so its creator has to choose it. */
    private static boolean canBeGuarded(Field field) {
        return field.derived() == null
                && field.copyOf() == null
                && !field.serverTime()
                && field.fields().isEmpty()
                && (field.optional()
                        || field.nullable()
                        || isState(field)
                        || field.type().isNumber());
    }

    private static boolean isState(Field field) {
        return !field.allowed().isEmpty() || field.type() == FieldType.BOOLEAN;
    }

    /** Staff who may edit anything say nothing about one field. A grant that names it does, and for a state so does a pattern. */
    private static boolean isForOthers(PlacedField placed, Guard guard, List<Schema.Written> writes) {
        FieldPath path = placed.path();
        boolean patternChanges = Lists.any(
                writes,
                write -> write.step().kind() != Step.WriteKind.CREATE
                        && write.step().namedFields().contains(path));
        boolean grantTests =
                guard.permits().values().stream().flatMap(List::stream).anyMatch(permit -> permit.pins(path));
        boolean staffChange = Lists.any(guard.permits(Operation.UPDATE), permit -> permit.mayChange(path));
        // Patterns that create it with several values show that it is the creator's to choose.
        boolean patternStarts = writes.stream()
                        .flatMap(write -> write.step().values().stream())
                        .filter(value ->
                                value.field().equals(path) && value.value().isLiteral())
                        .distinct()
                        .count()
                == 1;
        return Lists.any(
                        guard.permits(Operation.UPDATE),
                        permit -> permit.names(path) && permit.mayChange(path) && !onlyAdds(permit, path))
                || (isState(placed.field()) && (patternChanges || (staffChange && (grantTests || patternStarts))));
    }

    /** What others can only add to or take from, as a stock, has to start with an amount. */
    private static boolean onlyAdds(Permit update, FieldPath field) {
        return update.sets(field)
                        .filter(set -> set.transform() == Transform.INCREMENT)
                        .isPresent()
                || Lists.any(
                        update.conditions(),
                        condition -> condition instanceof Condition.Moves moves
                                && moves.field().equals(field));
    }

    private static boolean mayUpdate(Permit creator, FieldPath field, Guard guard) {
        // Whoever may switch a flag on gains nothing by starting with it.
        Predicate<Assignment> narrows =
                set -> set.transform() == Transform.SET && !set.value().equals(new Value.Bool(true));
        return Lists.any(
                guard.permits(Operation.UPDATE),
                update -> update.mayChange(field)
                        && update.sets(field).filter(narrows).isEmpty()
                        && Lists.all(
                                update.conditions(),
                                asked -> !asked.singlesOutCaller() || holds(creator, asked, update, guard)));
    }

    /** Nobody else has a say in such a life cycle. */
    private static boolean makesEveryMove(Permit creator, PlacedField state, Guard guard) {
        return state.field()
                        .constraint(Lifecycle.class)
                        .map(Lifecycle::transitions)
                        .filter(moves -> !moves.isEmpty()
                                && Lists.none(moves, move -> move.by().isEmpty())
                                && Lists.all(
                                        state.field().allowed(),
                                        value -> Lists.any(
                                                moves,
                                                move -> move.to().equals(value)
                                                        || move.from().contains(value))))
                        .isPresent()
                && Lists.all(
                        guard.permits(Operation.UPDATE),
                        update -> !update.mayChange(state.path())
                                || Lists.all(
                                        update.conditions(),
                                        asked -> !asked.singlesOutCaller() || holds(creator, asked, update, guard)));
    }

    /** Who may create with no test is taken to make the document their own, and any creator to be in the one list that may read it. */
    private static boolean holds(Permit creator, Condition asked, Permit update, Guard guard) {
        boolean inDocument = asked.onOwnField().isPresent()
                || asked.equals(new Condition.OwnsId(guard.path().segments().size() - 1));
        List<Permit> readers = guard.permits(Operation.GET);
        return Standing.implies(Standing.of(creator, guard.path()), Standing.of(asked, update, guard.path()))
                || (inDocument
                        && (creator.admitsStrangers()
                                || (!Ranks.isOwner(List.of(asked))
                                        && readers.size() == 1
                                        && readers.get(0).conditions().contains(asked))));
    }
}
