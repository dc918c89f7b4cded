package dev.firedraft.refactor;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes grants apart into the tests that must all hold, and puts them together again. */
public final class Grants {
    private Grants() {}

    /** None for {@code anyone}. Another document is asked one thing at a time, and a {@linkplain CompoundTests compound test} stays whole. */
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
                limited -> tests(limited.grant()),
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                sets -> tests(sets.grant()),
                List::of,
                List::of);
    }

    public static boolean anyTest(Grant grant, Predicate<Grant> wanted) {
        return Lists.any(tests(grant), wanted);
    }

    public static boolean allTests(Grant grant, Predicate<Grant> wanted) {
        return Lists.all(tests(grant), wanted);
    }

    /** Whether a test asks the guarded document, or its path, to hold the caller's uid. */
    public static boolean namesCaller(Grant test) {
        return onEveryWay(test, one -> one instanceof Grant.Owner || one instanceof Grant.Member);
    }

    /** Whether only some of the signed-in users pass a test, by what they or the document hold. */
    public static boolean picksUsers(Grant test) {
        return onEveryWay(test, one -> namesCaller(one) || one instanceof Grant.Claim);
    }
    /** Whether each way through a grant has a test like this, outside any {@code not}. Roles are not looked into. */
    public static boolean onEveryWay(Grant grant, Predicate<Grant> wanted) {
        if (grant.parts().isEmpty() || grant instanceof Grant.Not) {
            return !(grant instanceof Grant.Not) && wanted.test(grant);
        }
        return grant instanceof Grant.Any
                ? Lists.all(grant.parts(), part -> onEveryWay(part, wanted))
                : Lists.any(grant.parts(), part -> onEveryWay(part, wanted));
    }

    /** Every single test of a collection's operations and transitions, however deep, and those of its roles. */
    public static List<Grant> testsOf(Model model, CollectionDef collection) {
        return singleTests(model, Roles.statedBy(collection));
    }

    static List<Grant> singleTests(Model model, List<Grant> grants) {
        return Lists.distinct(Lists.flatMap(
                Lists.filter(
                        Roles.partsOf(model, grants),
                        part -> part.parts().isEmpty() && !(part instanceof Grant.HasRole)),
                Grants::tests));
    }

    public static List<Grant> of(CollectionDef collection, Operation... operations) {
        return Lists.distinct(Lists.flatMap(List.of(operations), collection.access()::of));
    }

    public static Grant all(List<Grant> tests) {
        boolean named = Lists.any(tests, test -> test.parts().isEmpty() && picksUsers(test));
        List<Grant> needed = Lists.distinct(Lists.filter(tests, test -> !(named && test instanceof Grant.SignedIn)));
        if (needed.isEmpty()) {
            return new Grant.Anyone();
        }
        return needed.size() == 1 ? needed.get(0) : new Grant.All(needed);
    }

    public static Grant and(Grant grant, Grant test) {
        return withTests(grant, Lists.append(tests(grant), test));
    }

    /** The same grant where no test changes. Its limit to some fields stays, and so does what it sets. */
    public static Grant map(Grant grant, UnaryOperator<Grant> change) {
        return withTests(grant, Lists.map(tests(grant), change));
    }

    public static Grant withTests(Grant grant, List<Grant> tests) {
        return tests.equals(tests(grant)) ? grant : of(tests, sets(grant), fields(grant));
    }

    /** The fields that an update is limited to; empty for any. */
    public static List<FieldPath> fields(Grant grant) {
        return Lists.flatMap(Lists.ofType(frame(grant), Grant.OnlyFields.class), Grant.OnlyFields::fields);
    }
    /** What every write by it must do. */
    public static List<Assignment> sets(Grant grant) {
        return Lists.flatMap(Lists.ofType(frame(grant), Grant.Sets.class), Grant.Sets::values);
    }

    public static Grant setting(Grant grant, Assignment value) {
        return of(tests(grant), Lists.append(sets(grant), value), fields(grant));
    }
    /** The parts of a grant that stand round its tests. */
    private static List<Grant> frame(Grant grant) {
        return grant instanceof Grant.All || grant instanceof Grant.OnlyFields || grant instanceof Grant.Sets
                ? Lists.insert(Lists.flatMap(grant.parts(), Grants::frame), 0, grant)
                : List.of();
    }

    private static Grant of(List<Grant> tests, List<Assignment> sets, List<FieldPath> fields) {
        Grant setting = sets.isEmpty() ? all(tests) : new Grant.Sets(all(tests), sets);
        return fields.isEmpty() ? setting : new Grant.OnlyFields(setting, fields);
    }
    /** Whether an update by one of a collection's grants can give a field a new value. */
    public static boolean mayChange(Policy policy, CollectionDef collection, Grant grant, FieldPath field) {
        return policy.guardAt(collection.path())
                .filter(guard -> Lists.any(
                        guard.permits(Operation.UPDATE),
                        permit -> permit.grant().equals(grant) && guard.lets(permit, field)))
                .isPresent();
    }
    /** The fields that an update grant covers, spelled out. To name any other, such as an owner, would let the grant change it. */
    public static List<FieldPath> changeable(Policy policy, CollectionDef collection, Grant grant) {
        return Lists.filter(
                Lists.map(collection.allFields(), field -> FieldPath.of(field.name())),
                field -> mayChange(policy, collection, grant, field));
    }

    public static Grant limited(Grant grant, List<FieldPath> fields) {
        return fields.isEmpty() ? grant : of(tests(grant), sets(grant), fields);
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
        if (test instanceof Grant.FieldMatch match) {
            return new Grant.FieldMatch(field, match.test());
        }
        return test.testedField().isEmpty()
                ? test
                : test instanceof Grant.Member ? new Grant.Member(field) : Grant.Owner.of(field);
    }

    /** A test of a document, as a grant under that document makes it. */
    public static Grant askedOf(PathTemplate document, Grant test) {
        return test.testedField().isPresent() ? new Grant.OnDocument(document, test) : test;
    }

    public static boolean readsResource(Grant test) {
        return test instanceof Grant.Custom custom && custom.expression().contains("resource");
    }

    /** Whether it may need an id from the guarded path, which the rules of a collection group do not have. A role that is not inlined may. */
    public static boolean needsPath(Grant test) {
        return test.flatten()
                .anyMatch(part -> part instanceof Grant.HasRole
                        || (part instanceof Grant.Owner owner
                                && owner.holder().field().isEmpty())
                        || part.lookup()
                                .filter(document -> !document.wildcards().isEmpty())
                                .isPresent()
                        || Lists.any(
                                CompoundTests.operands(part),
                                operand -> operand.field().isEmpty()));
    }
    /** Whether a grant ties its callers to some of the documents, by what those hold or where they lie. */
    public static boolean isScoped(Model model, Grant grant) {
        return onEveryWay(Roles.inlined(model, grant), test -> namesCaller(test) || needsPath(test));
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
                && (actor != Actor.Plain.ANONYMOUS || !onEveryWay(grant, Grants::needsPath));
    }

    /** Whether one of the others lets through everybody whom this one does, whichever fields they may touch. */
    public static boolean isWithin(Grant grant, List<Grant> others, PathTemplate guarded) {
        return Permit.of(grant, guarded)
                .isWithin(Lists.map(others, other -> Permit.of(other, guarded).forAnyField()));
    }

    /** Announces that documents which could be listed only under a known parent can now be listed all at once. */
    public static void announceListing(Usages usages, CollectionDef was, List<Grant> listing, String id, Notes notes) {
        String sentence = "Those who may list " + id
                + " can now list them all with one query, without knowing the id of any parent.";
        if (exposesByListing(usages, was, listing)) {
            notes.exposure(sentence);
        } else if (!newListers(usages, was, listing).isEmpty()) {
            notes.gain(sentence);
        }
    }
    /** Whether to list them all at once shows documents to somebody who could not find their parents. */
    public static boolean exposesByListing(Usages usages, CollectionDef was, List<Grant> listing) {
        return Lists.any(newListers(usages, was, listing), grant -> !findsParents(usages, was.path(), grant));
    }

    private static List<Grant> newListers(Usages usages, CollectionDef was, List<Grant> listing) {
        List<Grant> already = usages.isListedWhole(was) ? was.access().of(Operation.LIST) : List.of();
        return Lists.filter(
                listing,
                grant -> !isScoped(usages.model(), grant)
                        && !already.contains(grant)
                        && !isWithin(grant, already, was.path()));
    }
    /** A root collection is itself the parent of what is about to be listed. */
    private static boolean findsParents(Usages usages, PathTemplate path, Grant grant) {
        return IntStream.rangeClosed(1, Math.max(1, path.depth() - 1))
                .mapToObj(path::atDepth)
                .allMatch(parent -> parent.isSingleDocument()
                        || usages.catalog()
                                .document(parent)
                                .filter(found -> Readers.isOpenTo(usages, found, Operation.LIST, grant))
                                .isPresent());
    }
}
