package dev.firedraft.analysis.workload;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a write costs for its unique values and for the copies that it holds. */
final class TiedCharges {
    private TiedCharges() {}

    /**
     * The claims that go in the same commit. As for the rules' look-ups, an update changes a value only if it names it.
     *
     * @param written whether the write gives a field a value, where it may
     */
    static List<Charge> claims(Context context, DocumentChange change, Predicate<PlacedField> written) {
        List<Charge> charges = new ArrayList<>();
        for (Claims claims : context.schema().claims()) {
            if (claims.holder().path().equals(change.collection().path())
                    && context.population().claimsAt(claims.path()).isPresent()) {
                boolean moves = change.names(claims.unique().path());
                if ((moves || change.change().creates()) && written.test(claims.unique())) {
                    charges.add(claim(
                            context,
                            claims,
                            Charge.Change.CREATE,
                            "1 claim of " + claims.unique().path()));
                }
                if (moves || change.change() == Charge.Change.DELETE) {
                    charges.add(claim(context, claims, Charge.Change.DELETE, "1 claim given up"));
                }
            }
        }
        return charges;
    }

    /** The fields that an update names, and the copies that it writes anew because it names their {@code via}. */
    static List<FieldPath> withCopies(DocumentChange typed, boolean byClient) {
        List<PlacedField> copies = PlacedField.matching(
                typed.collection(),
                field -> !field.immutable()
                        && !(byClient && field.serverOnly())
                        && field.constraint(CopyOf.class)
                                .flatMap(copy -> copy.via().field())
                                .filter(typed::names)
                                .isPresent());
        return Lists.union(typed.fields(), Lists.map(copies, PlacedField::path));
    }

    /** How many documents of each collection the rules read for the elements of a client's arrays. */
    static Map<PathTemplate, Extent> elementLookups(Context context, CollectionDef holder, Step.Write write) {
        DocumentChange change = DocumentChange.of(holder, write);
        Operation operation = change.change().creates()
                ? Operation.CREATE
                : change.change().updates() ? Operation.UPDATE : Operation.DELETE;
        Map<PathTemplate, Extent> lookups = new LinkedHashMap<>();
        for (CopyCheck check : context.policy()
                .guardAt(holder.path())
                .map(guard -> guard.ties().copies())
                .orElse(List.of())) {
            PlacedField array = check.array();
            if (array != null && !check.inElement().isEmpty() && check.isRunBy(operation, write.namedFields())) {
                Value stated = Charge.stated(write.values(), array.path()).orElse(null);
                Extent elements = stated instanceof Value.ListOf list
                        ? Extent.exactly(list.values().size())
                        : stated instanceof Value.Null
                                ? Extent.ZERO
                                : context.storage().sizes().length(holder, array.path(), array.field());
                lookups.merge(check.original().path(), elements.atMost(check.mostLookups()), Extent::plus);
            }
        }
        return lookups;
    }

    private static Charge claim(Context context, Claims claims, Charge.Change change, String what) {
        return new DocumentChange(claims.asCollection(), change, List.of())
                .charge(
                        context.storage(),
                        Charge.Cause.CLAIM,
                        Extent.ONE,
                        what + " in " + claims.path().collectionId());
    }
}
