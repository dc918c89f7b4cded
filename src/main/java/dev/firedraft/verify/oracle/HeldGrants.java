package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a client holds a grant, in one state of the database. */
public record HeldGrants(DocumentSchema schema, Client client, Dataset data) {
    /** The single tests that must all hold; one of another document comes once for each thing asked of it. */
    public static List<Grant> testsOf(Grant grant) {
        return grant.flatten()
                .filter(part -> !(part instanceof Grant.All || part instanceof Grant.OnlyFields))
                .flatMap(part -> part instanceof Grant.OnDocument other
                        ? testsOf(other.test()).stream()
                                .<Grant>map(test -> new Grant.OnDocument(other.document(), test))
                        : Stream.of(part))
                .toList();
    }

    /** Every test of a field of this collection, by its own grants or by those of others. */
    public static List<Grant> testsOn(CollectionDef collection, DocumentSchema schema) {
        List<Grant> found = new ArrayList<>();
        for (CollectionDef asker : schema.catalog().collections()) {
            for (Grant test : allOf(asker).stream()
                    .flatMap(grant -> testsOf(grant).stream())
                    .toList()) {
                Optional<CollectionDef> asked = test instanceof Grant.OnDocument other
                        ? schema.catalog().document(other.document())
                        : Optional.of(asker);
                if (asked.filter(one -> one.path().equals(collection.path())).isPresent()) {
                    found.add(test instanceof Grant.OnDocument other ? other.test() : test);
                }
            }
        }
        return found.stream()
                .filter(test -> test.testedField().flatMap(collection::field).isPresent())
                .distinct()
                .toList();
    }

    public static List<Grant> allOf(CollectionDef collection) {
        return Stream.of(Operation.values())
                .flatMap(operation -> collection.access().of(operation).stream())
                .distinct()
                .toList();
    }

    /** The lists of fields to which an update is limited. */
    public static List<List<FieldPath>> limitsOf(Grant grant) {
        return grant.flatten()
                .flatMap(part -> part instanceof Grant.OnlyFields only ? Stream.of(only.fields()) : Stream.empty())
                .toList();
    }

    /** Whether an update under this grant may touch the field. */
    public boolean covers(Grant grant, FieldPath field) {
        return limitsOf(grant).stream()
                .allMatch(fields -> fields.stream().map(client::resolve).anyMatch(field::startsWith));
    }

    /** Any one is enough. */
    Expectation any(List<Grant> grants, CollectionDef collection, Operation operation, Document document) {
        List<List<Grant>> held = grants.stream()
                .map(HeldGrants::testsOf)
                .filter(tests -> tests.stream().allMatch(test -> holds(test, collection, document)))
                .toList();
        if (held.isEmpty()) {
            return Expectation.refused(
                    Place.of(collection.path()), "no grant to " + Words.of(operation) + " lets this caller do so");
        }
        return held.stream().allMatch(tests -> tests.stream().anyMatch(Grant.Custom.class::isInstance))
                ? Expectation.CUSTOM
                : Expectation.ALLOWED;
    }

    /** The value that a test wants in its field. */
    public Optional<Datum> wanted(Grant test, CollectionDef collection) {
        Datum uid = new Datum.Text(client.uid());
        return test instanceof Grant.FieldEquals equals
                ? Operands.of(equals.value(), reference -> Optional.of(uid))
                        .map(value -> collection
                                .field(equals.field())
                                .map(field -> Operands.suited(value, field))
                                .orElse(value))
                : Optional.of(uid);
    }

    boolean holds(Grant test, CollectionDef collection, Document document) {
        if (test instanceof Grant.Anyone || test instanceof Grant.Custom) {
            return true;
        }
        if (test instanceof Grant.OnDocument other) {
            return (client.signedIn() || !CallerKey.isIn(other.document()))
                    && client.resolve(other.document(), collection, document.path())
                            .flatMap(data::get)
                            .flatMap(found -> schema.collectionOf(found.path())
                                    .filter(holder -> holds(other.test(), holder, found)))
                            .isPresent();
        }
        if (test instanceof Grant.Exists exists) {
            return (client.signedIn() || !CallerKey.isIn(exists.document()))
                    && client.resolve(exists.document(), collection, document.path())
                            .filter(data::has)
                            .isPresent();
        }
        Optional<Datum> value = test.testedField().map(client::resolve).flatMap(document::get);
        if (test instanceof Grant.FieldEquals equals) {
            boolean personal = equals.value() instanceof Value.Caller
                    || CallerKey.in(equals.field()).isPresent();
            return (client.signedIn() || !personal)
                    && wanted(test, collection)
                            .flatMap(one -> value.filter(one::sameAs))
                            .isPresent();
        }
        return client.signedIn() && identifies(test, collection, document.path(), value.orElse(Datum.Special.NULL));
    }

    private boolean identifies(Grant test, CollectionDef collection, DocumentPath path, Datum value) {
        Datum uid = new Datum.Text(client.uid());
        if (test instanceof Grant.Owner owner) {
            int at = owner.holder().positionIn(collection.path());
            return at < 0 ? value.equals(uid) : path.segments().get(at).equals(client.uid());
        }
        if (test instanceof Grant.Member) {
            return value instanceof Datum.MapOf map
                    ? map.entries().containsKey(client.uid())
                    : value instanceof Datum.ListOf list && list.values().contains(uid);
        }
        return !(test instanceof Grant.Claim claim)
                || claim.value().equals(client.claims().get(claim.name()));
    }
}
