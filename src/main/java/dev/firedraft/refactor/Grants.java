package dev.firedraft.refactor;
import dev.firedraft.support.NotYet;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes grants apart into the tests that must all hold, and puts them together again. */
public final class Grants {
    private Grants() {}

    /** None for {@code anyone}. Another document is asked one thing at a time. */
    public static List<Grant> tests(Grant grant) {
        return grant.match(
                anyone -> List.of(),
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                asked -> Lists.map(tests(asked.test()), test -> new Grant.OnDocument(asked.document(), test)),
                all -> Lists.flatMap(all.grants(), Grants::tests),
                List::of,
                limited -> tests(limited.grant()), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    public static boolean anyTest(Grant grant, Predicate<Grant> wanted) {
        return Lists.any(tests(grant), wanted);
    }

    public static boolean allTests(Grant grant, Predicate<Grant> wanted) {
        return Lists.all(tests(grant), wanted);
    }

    /** Whether a test asks the guarded document, or its path, to hold the caller's uid. */
    public static boolean namesCaller(Grant test) {
        return test.match(
                anyone -> false,
                signedIn -> false,
                owner -> true,
                member -> true,
                claim -> false,
                equals -> false,
                exists -> false,
                asked -> false,
                all -> false,
                custom -> false,
                limited -> false, accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    /** Whether only some of the signed-in users pass a test, by what they or the document hold. */
    public static boolean picksUsers(Grant test) {
        return namesCaller(test) || test instanceof Grant.Claim;
    }

    public static List<Grant> testsOf(CollectionDef collection) {
        return Lists.distinct(Lists.flatMap(of(collection, Operation.values()), Grants::tests));
    }

    public static List<Grant> of(CollectionDef collection, Operation... operations) {
        return Lists.distinct(Lists.flatMap(List.of(operations), collection.access()::of));
    }

    public static Grant all(List<Grant> tests) {
        boolean named = Lists.any(tests, Grants::picksUsers);
        List<Grant> needed = Lists.distinct(Lists.filter(tests, test -> !(named && test instanceof Grant.SignedIn)));
        if (needed.isEmpty()) {
            return new Grant.Anyone();
        }
        return needed.size() == 1 ? needed.get(0) : new Grant.All(needed);
    }

    public static Grant and(Grant grant, Grant test) {
        return withTests(grant, Lists.append(tests(grant), test));
    }

    /** The same grant where no test changes. Its limit to some fields stays. */
    public static Grant map(Grant grant, UnaryOperator<Grant> change) {
        return withTests(grant, Lists.map(tests(grant), change));
    }

    public static Grant withTests(Grant grant, List<Grant> tests) {
        return tests.equals(tests(grant)) ? grant : limited(all(tests), fields(grant));
    }

    /** The fields that an update is limited to; empty for any. */
    public static List<FieldPath> fields(Grant grant) {
        return Lists.flatMap(Lists.ofType(grant.flatten().toList(), Grant.OnlyFields.class), Grant.OnlyFields::fields);
    }

    public static Grant limited(Grant grant, List<FieldPath> fields) {
        return fields.isEmpty() ? grant : new Grant.OnlyFields(all(tests(grant)), fields);
    }

    /** Without some of the fields that it is limited to; empty where those were all. */
    public static Optional<Grant> without(Grant grant, Predicate<FieldPath> gone) {
        List<FieldPath> rest = Lists.filter(fields(grant), gone.negate());
        if (rest.equals(fields(grant))) {
            return Optional.of(grant);
        }
        return rest.isEmpty() ? Optional.empty() : Optional.of(limited(grant, rest));
    }

    /** Replaces each grant with none, one or several. */
    public static CollectionDef rewrite(CollectionDef collection, BiFunction<Operation, Grant, Stream<Grant>> change) {
        Access access = collection.access();
        for (Operation operation : Operation.values()) {
            Stream<Grant> changed = access.of(operation).stream().flatMap(grant -> change.apply(operation, grant));
            access = access.with(operation, changed.distinct().toList());
        }
        return collection.withAccess(access);
    }

    /** The same test of another field. One that reads no field stays as it is. */
    public static Grant onField(Grant test, FieldPath field) {
        return test.match(
                anyone -> anyone,
                signedIn -> signedIn,
                owner -> Grant.Owner.of(field),
                member -> new Grant.Member(field),
                claim -> claim,
                equals -> new Grant.FieldMatch(field, equals.value()),
                exists -> exists,
                asked -> asked,
                all -> all,
                custom -> custom,
                limited -> limited, accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    /** A test of a document, as a grant under that document makes it. */
    public static Grant askedOf(PathTemplate document, Grant test) {
        return test.testedField().isPresent() ? new Grant.OnDocument(document, test) : test;
    }

    public static boolean readsResource(Grant test) {
        return test instanceof Grant.Custom custom && custom.expression().contains("resource");
    }

    /** Whether it needs an id from the guarded path, which the rules of a collection group do not have. */
    public static boolean needsPath(Grant test) {
        return (test instanceof Grant.Owner owner && owner.holder().field().isEmpty())
                || test.lookup()
                        .filter(document -> !document.wildcards().isEmpty())
                        .isPresent();
    }

    public static boolean isAboutCallerAlone(Grant test) {
        return anywhere(test).isAboutCallerAlone();
    }

    /** For a question that does not depend on the guarded path. */
    private static Permit anywhere(Grant grant) {
        return Permit.of(grant, PathTemplate.parse("any/{}"));
    }

    /** Whether it lets through any signed-in user, or anyone at all. */
    public static boolean admitsStrangers(Grant grant) {
        return Lists.all(anywhere(grant).forAnyField().conditions(), Condition.SignedIn.class::isInstance);
    }

    /** Whether an actor passes what the grant asks of a caller, whatever it asks of documents. */
    public static boolean mayAdmit(Grant grant, Actor actor) {
        return anywhere(grant).mayAdmit(actor)
                && (actor != Actor.Plain.ANONYMOUS || Lists.none(tests(grant), Grants::needsPath));
    }

    /** Whether one of the others lets through everybody whom this one does, whichever fields they may touch. */
    public static boolean isWithin(Grant grant, List<Grant> others, PathTemplate guarded) {
        return Permit.of(grant, guarded)
                .isWithin(Lists.map(others, other -> Permit.of(other, guarded).forAnyField()));
    }

    /** Announces that documents which could be listed only under a known parent can now be listed all at once. */
    public static void announceListing(Usages usages, CollectionDef was, List<Grant> listing, String id, Notes notes) {
        List<Grant> already = usages.isListedWhole(was) ? was.access().of(Operation.LIST) : List.of();
        Predicate<Grant> isUnscoped = grant -> !anyTest(grant, test -> namesCaller(test) || needsPath(test));
        if (Lists.any(listing, isUnscoped.and(grant -> !isWithin(grant, already, was.path())))) {
            notes.gain("Those who may list " + id
                    + " can now list them all with one query, without knowing the id of any parent.");
        }
    }
}
