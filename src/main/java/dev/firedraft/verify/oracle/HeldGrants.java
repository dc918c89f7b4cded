package dev.firedraft.verify.oracle;
import dev.firedraft.support.NotYet;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.sample.Relations;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether a client holds a grant, in one state of the database. */
public record HeldGrants(DocumentSchema schema, Client client, Dataset data) {
    /** The single tests that must all hold; one of another document comes once for each thing asked of it. */
    public static List<Grant> testsOf(Grant grant) {
        return grant.match(
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                List::of,
                other -> Lists.map(testsOf(other.test()), test -> new Grant.OnDocument(other.document(), test)),
                all -> Lists.flatMap(all.grants(), HeldGrants::testsOf),
                List::of,
                limited -> testsOf(limited.grant()), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    /** Every test of a field of this collection, by its own grants or by those of others. */
    public static List<Grant> testsOn(CollectionDef collection, DocumentSchema schema) {
        List<Grant> found = new ArrayList<>();
        for (CollectionDef guarded : schema.catalog().collections()) {
            for (Grant test : Lists.flatMap(allOf(guarded), HeldGrants::testsOf)) {
                Optional<CollectionDef> asked =
                        test.lookup().map(schema.catalog()::document).orElse(Optional.of(guarded));
                if (asked.filter(one -> one.path().equals(collection.path())).isPresent()) {
                    found.add(test instanceof Grant.OnDocument other ? other.test() : test);
                }
            }
        }
        return Lists.distinct(Lists.filter(
                found, test -> test.testedField().flatMap(collection::field).isPresent()));
    }

    public static List<Grant> allOf(CollectionDef collection) {
        return Lists.distinct(Lists.flatMap(List.of(Operation.values()), collection.access()::of));
    }

    /** The lists of fields to which an update is limited. */
    public static List<List<FieldPath>> limitsOf(Grant grant) {
        return Lists.map(Lists.ofType(grant.flatten().toList(), Grant.OnlyFields.class), Grant.OnlyFields::fields);
    }

    /** Whether an update under this grant may touch the field. */
    public boolean covers(Grant grant, FieldPath field) {
        return Lists.all(limitsOf(grant), fields -> Lists.any(Lists.map(fields, client::resolve), field::startsWith));
    }

    /** Any one is enough. */
    Expectation any(List<Grant> grants, CollectionDef collection, Operation operation, Document document) {
        List<Grant> held =
                Lists.filter(grants, grant -> Lists.all(testsOf(grant), test -> holds(test, collection, document)));
        if (held.isEmpty()) {
            return Expectation.refused(
                    Place.of(collection.path()), "no grant to " + Words.of(operation) + " lets this caller do so");
        }
        return Lists.all(held, grant -> Lists.any(testsOf(grant), Grant.Custom.class::isInstance))
                ? Expectation.CUSTOM
                : Expectation.ALLOWED;
    }

    /** The value that a test wants in its field. */
    Optional<Datum> wanted(Grant.FieldMatch test, CollectionDef collection) {
        Optional<Field> field = collection.field(test.field());
        return Operands.of(test.value(), reference -> Optional.of(new Datum.Text(client.uid())))
                .map(value -> field.isPresent() ? Operands.suited(value, field.get()) : value);
    }

    /** A custom grant may hold for anybody. */
    boolean holds(Grant grant, CollectionDef collection, Document document) {
        if (!client.signedIn() && isAboutCaller(grant)) {
            return false;
        }
        Datum uid = new Datum.Text(client.uid());
        Optional<Datum> value = grant.testedField().map(client::resolve).flatMap(document::get);
        Optional<Document> lookedUp = grant.lookup()
                .flatMap(other -> client.resolve(other, collection, document.path()))
                .flatMap(data::get);
        return grant.match(
                anyone -> true,
                signedIn -> client.signedIn(),
                owner -> Relations.valueOf(owner.holder().withField(client::resolve), collection, document)
                        .equals(Optional.of(uid)),
                member -> value.filter(list -> list.arrayElements().contains(uid)
                                || list.mapEntries().containsKey(client.uid()))
                        .isPresent(),
                claim -> claim.value().equals(client.claims().get(claim.name())),
                equals -> wanted(equals, collection)
                        .flatMap(one -> value.filter(one::sameAs))
                        .isPresent(),
                exists -> lookedUp.isPresent(),
                other -> lookedUp.filter(found -> holds(other.test(), found)).isPresent(),
                all -> Lists.all(all.grants(), part -> holds(part, collection, document)),
                custom -> true,
                limited -> holds(limited.grant(), collection, document), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    /** Whether it tells one signed-in user from another, as far as the model says. */
    static boolean isAboutCaller(Grant grant) {
        return grant.match(
                anyone -> false,
                signedIn -> false,
                owner -> true,
                member -> true,
                claim -> true,
                equals -> equals.value() instanceof Value.Caller
                        || CallerKey.in(equals.field()).isPresent(),
                exists -> CallerKey.isIn(exists.document()),
                other -> CallerKey.isIn(other.document()) || isAboutCaller(other.test()),
                all -> Lists.any(all.grants(), HeldGrants::isAboutCaller),
                custom -> false,
                limited -> isAboutCaller(limited.grant()), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    private boolean holds(Grant grant, Document document) {
        Optional<CollectionDef> collection = schema.collectionOf(document.path());
        return collection.isPresent() && holds(grant, collection.get(), document);
    }
}
