package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Filter;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.SetOptions;
import com.google.cloud.firestore.WriteBatch;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the step of one random pattern on the emulator, in a world where all that it leaves unsaid favours the caller. */
final class HonestClient {
    /** Each request for one of these documents uses up one of the commit's look-ups. */
    static final String BALLAST =
            "match /ballast/{n} { allow get, write: if !exists(/databases/$(database)/documents/nothing/$(n)); }";

    private final RandomDesign design;
    private final Step step;
    private final Firestore server;
    private final Firestore client;

    HonestClient(RandomDesign design, Rig rig, AccessPattern pattern) {
        this.design = design;
        step = pattern.steps().get(0);
        server = rig.as(Caller.OWNER);
        Map<String, Object> claims = Rig.doc("email", "me@" + RandomDesign.DOMAIN, "email_verified", true);
        if (pattern.actor() instanceof Actor.WithClaims token) {
            token.claims().forEach((name, value) -> claims.put(name, plain(value)));
        }
        client = rig.as(
                pattern.actor() == Actor.Plain.ANONYMOUS ? Caller.SIGNED_OUT : Rig.user(RandomDesign.ME, claims));
    }

    void arrange() throws InterruptedException {
        WriteBatch batch = server.batch();
        batch.set(server.document(path(design.parent)), design.honest());
        batch.set(server.document(path(design.child)), design.honest());
        Stream.concat(Stream.of(RandomDesign.ME), Stream.of(path(design.child).split("/")))
                .forEach(id ->
                        batch.set(server.collection(design.keys.collectionId()).document(id), Map.of()));
        if (design.hasUniqueHandles()) {
            batch.set(
                    server.collection(design.people.collectionId()).document(RandomDesign.ME),
                    Map.of(design.status, design.published, design.tenant, RandomDesign.ME));
            batch.set(claim(server, RandomDesign.HANDLE), holder()).delete(claim(server, RandomDesign.OTHER));
            if (writesParent(Step.WriteKind.CREATE)) {
                batch.delete(claim(server, RandomDesign.HANDLE));
            }
        }
        if (step instanceof Step.Get get && get.expectMissing()) {
            batch.delete(server.document(path(get.path())));
        } else if (step instanceof Step.Write write && write.kind() == Step.WriteKind.CREATE) {
            batch.delete(server.document(path(write.path())));
        }
        assertThat(TestEmulator.allowed(batch.commit())).isTrue();
    }

    /** What these billed look-ups take of the limit, where testing that a document exists and reading it are two. */
    int asCounted(List<PathTemplate> lookups) {
        List<String> documents = lookups.stream()
                .filter(lookup -> !isClaimOrHolder(lookup))
                .map(this::path)
                .distinct()
                .toList();
        return documents.size() + (design.step > 1 && documents.contains(path(design.child)) ? 1 : 0);
    }

    private boolean writesParent(Step.WriteKind kind) {
        return design.hasUniqueHandles()
                && step instanceof Step.Write write
                && write.kind() == kind
                && write.path().equals(design.parent);
    }

    /** The rules read both only as the commit leaves them. The emulator does not count that, and the bill errs on the dear side. */
    private boolean isClaimOrHolder(PathTemplate lookup) {
        return (writesParent(Step.WriteKind.CREATE) || writesParent(Step.WriteKind.DELETE) || renames())
                && List.of(claims(), design.parent.collectionId()).contains(lookup.collectionId());
    }

    private boolean renames() {
        return writesParent(Step.WriteKind.UPDATE)
                && ((Step.Write) step).namedFields().contains(FieldPath.of(design.handle));
    }

    private String claims() {
        return Claims.allOf(design.model.collections().get(0)).get(0).path().collectionId();
    }

    private DocumentReference claim(Firestore db, Object handle) {
        return db.collection(claims()).document((String) handle);
    }

    private Map<String, Object> holder() {
        return Map.of("id", server.document(path(design.parent)).getId());
    }

    /** @param ballast how many further look-ups a get or a write makes in the same request */
    boolean run(int ballast) throws InterruptedException {
        List<DocumentReference> extra = IntStream.range(0, ballast)
                .mapToObj(at -> client.document("ballast/" + at))
                .toList();
        if (step instanceof Step.Get get) {
            return TestEmulator.allowed(client.getAll(
                    Lists.append(extra, client.document(path(get.path()))).toArray(DocumentReference[]::new)));
        }
        if (step instanceof Step.Query query) {
            Query all = query.scope() == QueryScope.COLLECTION_GROUP
                    ? client.collectionGroup(query.path().collectionId())
                    : client.collection(path(query.path()));
            return TestEmulator.allowed(all.where(filter(query.where())).get());
        }
        WriteBatch batch = write((Step.Write) step);
        extra.forEach(batch::delete);
        return TestEmulator.allowed(batch.commit());
    }

    private WriteBatch write(Step.Write write) {
        WriteBatch batch = client.batch();
        DocumentReference document = client.document(path(write.path()));
        boolean creating = write.kind() == Step.WriteKind.CREATE;
        Map<String, Object> data = creating ? design.honest() : new HashMap<>();
        for (Assignment assignment : write.values()) {
            Object value = plain(assignment.value());
            data.put(
                    assignment.field().first(),
                    assignment.transform() == Transform.INCREMENT ? FieldValue.increment((Long) value) : value);
        }
        switch (write.kind()) {
            case CREATE -> batch.create(document, data);
            case DELETE -> batch.delete(document);
            default -> batch.set(document, data, SetOptions.merge());
        }
        if (writesParent(Step.WriteKind.CREATE) || renames()) {
            batch.set(claim(client, data.get(design.handle)), holder());
        }
        if (writesParent(Step.WriteKind.DELETE) || renames()) {
            batch.delete(claim(client, RandomDesign.HANDLE));
        }
        boolean counted = new Catalog(design.model)
                .document(PathTemplate.parse(document.getPath()))
                .orElseThrow()
                .path()
                .equals(design.child);
        if (counted && design.step > 0 && write.kind() != Step.WriteKind.UPDATE) {
            batch.set(
                    client.document(path(design.parent)),
                    Map.of(design.total, FieldValue.increment(creating ? design.step : -design.step)),
                    SetOptions.merge());
        }
        return batch;
    }

    static Filter filter(List<Clause> clauses) {
        return Filter.and(clauses.stream()
                .map(clause -> clause instanceof Clause.Or or
                        ? Filter.or(
                                or.branches().stream().map(HonestClient::filter).toArray(Filter[]::new))
                        : filter((Clause.Compare) clause))
                .toArray(Filter[]::new));
    }

    private static Filter filter(Clause.Compare compare) {
        var field = com.google.cloud.firestore.FieldPath.of(compare.field().segments().stream()
                .map(key -> key.replace("$uid", RandomDesign.ME))
                .toArray(String[]::new));
        Object value = plain(compare.value());
        return switch (compare.operator()) {
            case IN -> Filter.inArray(field, value);
            case ARRAY_CONTAINS -> Filter.arrayContains(field, value);
            case ARRAY_CONTAINS_ANY -> Filter.arrayContainsAny(field, value);
            case GREATER_OR_EQUAL -> Filter.greaterThanOrEqualTo(field, value);
            case NOT_EQUAL -> Filter.notEqualTo(field, value);
            case NOT_IN -> Filter.notInArray(field, value);
            default -> Filter.equalTo(field, value);
        };
    }

    private String path(PathTemplate template) {
        return template.segments().stream()
                .map(segment -> PathTemplate.isWildcard(segment)
                        ? (String) plain(step.common()
                                .bindings()
                                .getOrDefault(PathTemplate.wildcardName(segment), new Value.Caller()))
                        : segment.replace("$uid", RandomDesign.ME))
                .collect(joining("/"));
    }

    private static @Nullable Object plain(Value value) {
        if (value instanceof Value.ListOf list) {
            return Lists.map(list.values(), HonestClient::plain);
        }
        if (value instanceof Value.Text text) {
            return text.value();
        }
        if (value instanceof Value.Decimal number) {
            return number.value().longValueExact();
        }
        if (value instanceof Value.Bool bool) {
            return bool.value();
        }
        if (value instanceof Value.Null) {
            return null;
        }
        return value instanceof Value.Caller ? RandomDesign.ME : RandomDesign.OTHER;
    }
}
