package dev.firedraft.access;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.List;

/** Conditions with their ids left out, so that those of two collections can be compared: "a manager of some restaurant". */
public final class Standing {
    private static final IdTerm SOME = new IdTerm.Fixed("{}");

    private Standing() {}

    /** All that a permit asks of the caller and of stored documents. */
    public static List<Condition> of(Permit permit, PathTemplate guarded) {
        return Lists.map(permit.forAnyField().conditions(), condition -> of(condition, permit, guarded));
    }

    /** A test of the guarded document becomes a look-up of it. */
    public static Condition of(Condition condition, Permit permit, PathTemplate guarded) {
        DocumentRef own = DocumentRef.of(
                guarded, at -> permit.conditions().contains(new Condition.OwnsId(at)) ? new IdTerm.Caller() : SOME);
        return condition.match(
                signedIn -> signedIn,
                owns -> owns,
                claim -> new Condition.Claim(claim.name(), of(claim.test())),
                test -> new Condition.OnField(
                        test.document() == null ? own : of(test.document()), test.field(), of(test.test())),
                exists -> new Condition.Exists(of(exists.document())),
                custom -> custom,
                only -> only,
                keeps -> keeps,
                account -> account,
                not -> new Condition.Not(of(not.test(), permit, guarded)),
                sets -> sets,
                moves -> moves);
    }

    public static boolean implies(List<Condition> held, Condition asked) {
        return Lists.any(held, one -> one.implies(asked));
    }

    private static FieldTest of(FieldTest test) {
        return test.operand().isPresent() ? new FieldTest.SameAs(SOME) : test;
    }

    private static DocumentRef of(DocumentRef document) {
        return new DocumentRef(Lists.map(
                document.segments(),
                id -> id instanceof IdTerm.Caller
                                || (id instanceof IdTerm.Fixed fixed && !PathTemplate.isWildcard(fixed.id()))
                        ? id
                        : SOME));
    }
}
