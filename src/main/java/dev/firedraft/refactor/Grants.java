package dev.firedraft.refactor;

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
        return grant.flatten()
                .filter(part -> !(part instanceof Grant.All
                        || part instanceof Grant.OnlyFields
                        || part instanceof Grant.Anyone))
                .flatMap(part -> part instanceof Grant.OnDocument asked
                        ? tests(asked.test()).stream().<Grant>map(test -> new Grant.OnDocument(asked.document(), test))
                        : Stream.of(part))
                .toList();
    }

    public static List<Grant> testsOf(CollectionDef collection) {
        return of(collection, Operation.values()).stream()
                .flatMap(grant -> tests(grant).stream())
                .distinct()
                .toList();
    }

    public static List<Grant> of(CollectionDef collection, Operation... operations) {
        return Stream.of(operations)
                .flatMap(operation -> collection.access().of(operation).stream())
                .distinct()
                .toList();
    }

    public static Grant all(List<Grant> tests) {
        boolean named = Lists.any(
                tests,
                test -> test instanceof Grant.Owner || test instanceof Grant.Member || test instanceof Grant.Claim);
        List<Grant> needed = tests.stream()
                .filter(test -> !(named && test instanceof Grant.SignedIn))
                .distinct()
                .toList();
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
        return grant.flatten()
                .flatMap(part -> part instanceof Grant.OnlyFields limited ? limited.fields().stream() : Stream.empty())
                .toList();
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
            access = access.with(
                    operation,
                    access.of(operation).stream()
                            .flatMap(grant -> change.apply(operation, grant))
                            .distinct()
                            .toList());
        }
        return collection.withAccess(access);
    }

    /** The same test of another field. */
    public static Grant onField(Grant test, FieldPath field) {
        if (test instanceof Grant.FieldEquals equals) {
            return new Grant.FieldEquals(field, equals.value());
        }
        return test instanceof Grant.Member ? new Grant.Member(field) : Grant.Owner.of(field);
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
        if (listing.stream()
                .filter(grant -> Lists.none(
                        tests(grant),
                        test -> test instanceof Grant.Owner || test instanceof Grant.Member || needsPath(test)))
                .anyMatch(grant -> !isWithin(grant, already, was.path()))) {
            notes.gain("Those who may list " + id
                    + " can now list them all with one query, without knowing the id of any parent.");
        }
    }
}
