package dev.firedraft.refactor;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Access;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * The tests that a refactoring cannot take apart: roles, {@code any}, {@code not}, {@code with}, {@code sameAs} and {@code absent}. It carries one over whole where that means the same, and is refused where not.
 */
public final class CompoundTests {
    private CompoundTests() {}

    public static boolean isCompound(Grant test) {
        return test instanceof Grant.HasRole
                || test instanceof Grant.Incoming
                || test instanceof Grant.Unchanged
                || !test.parts().isEmpty()
                || !operands(test).isEmpty()
                || (test instanceof Grant.OnDocument asked
                        ? isCompound(asked.test())
                        : test instanceof Grant.FieldMatch match
                                && (match.test() instanceof Match.Absent || match.test() instanceof Match.NotEquals));
    }
    /** Whether it names nothing that the guarded document holds, and so means the same for a document above or under it. */
    public static boolean isPortable(Model model, Grant test) {
        return Lists.none(
                Roles.partsOf(model, List.of(test)),
                part -> Grants.readsResource(part) || !fieldsOf(part).isEmpty());
    }

    public static void requirePortable(Model model, CollectionDef guarded, Grant test) {
        if (isCompound(test) && !isPortable(model, test)) {
            throw new EditRefused("A grant of " + guarded.collectionId() + " to " + GrantWords.of(test)
                    + " rests on the fields of that document, and cannot be asked from another.");
        }
    }
    /** A collection's compound tests, and the grants of its transitions, which no refactoring rewrites either. */
    static List<Grant> of(CollectionDef collection) {
        List<Grant> compound = Lists.filter(
                Lists.flatMap(Grants.of(collection, Operation.values()), Grants::tests), CompoundTests::isCompound);
        return Lists.union(compound, Roles.statedBy(collection.withAccess(Access.SERVERS_ONLY)));
    }
    /** The fields of a collection that those name, with those that its grants set and that its life cycles move. */
    static List<FieldPath> fieldsOf(Model model, CollectionDef collection) {
        List<FieldPath> named =
                new ArrayList<>(Lists.flatMap(Roles.partsOf(model, of(collection)), CompoundTests::fieldsOf));
        Lists.flatMap(Grants.of(collection, Operation.values()), Grants::sets).forEach(set -> named.add(set.field()));
        for (PlacedField placed : FieldGuards.definitions(collection)) {
            placed.field().constraint(Lifecycle.class).ifPresent(cycle -> {
                named.add(placed.path());
                cycle.transitions().forEach(move -> named.addAll(move.fields()));
            });
        }
        return Lists.distinct(named);
    }
    /** What one part of a grant takes from the guarded document to compare with, or to find another by. */
    static List<FieldOrWildcard> operands(Grant part) {
        if (part instanceof Grant.With with) {
            return Lists.concat(List.copyOf(with.bindings().values()), with.sourceIds());
        }
        if (part instanceof Grant.OnDocument asked) {
            return Lists.flatMap(asked.test().flatten().toList(), CompoundTests::operands);
        }
        return part.comparison().flatMap(Match::operand).stream().toList();
    }

    private static List<FieldPath> fieldsOf(Grant part) {
        List<FieldPath> changed = part instanceof Grant.OnlyFields limited
                ? limited.fields()
                : part instanceof Grant.Sets sets
                        ? Lists.map(sets.values(), Assignment::field)
                        : part instanceof Grant.Unchanged kept
                                ? kept.fields()
                                : part instanceof Grant.Incoming incoming ? List.of(incoming.field()) : List.of();
        return Lists.concat(
                changed,
                Lists.concat(
                        part.testedField().stream().toList(), Lists.found(operands(part), FieldOrWildcard::field)));
    }
}
