package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the model says of one commit by a client. */
final class CommitOracle {
    private final Oracle oracle;
    private final DocumentSchema schema;
    private final HeldGrants grants;
    private final Dataset before;
    private final Dataset after;
    private final List<Change> changes;
    private final List<Counters.Move> due;

    CommitOracle(Oracle oracle, HeldGrants grants, List<Write> writes) {
        this.oracle = oracle;
        this.grants = grants;
        schema = grants.schema();
        before = grants.data();
        after = before.after(writes);
        changes = Change.allOf(writes, before);
        due = new Counters(schema).movesFor(changes, Derived.Keeper.CLIENT, before);
    }

    Expectation judge() {
        return Expectation.all(
                Stream.concat(changes.stream().map(this::judge), due.stream().map(this::isMade)));
    }

    private Expectation judge(Change change) {
        return schema.collectionOf(change.path())
                .map(collection -> judge(collection, change))
                .or(() -> schema.shardsAt(change.path()).map(shards -> shard(shards, change)))
                .orElseGet(() -> Oracle.unmodelled(change.path().template()));
    }

    private Expectation judge(CollectionDef collection, Change change) {
        Document old = change.before();
        Document next = change.after();
        if (next == null) {
            return granted(collection, Operation.DELETE, old == null ? Document.empty(change.path()) : old);
        }
        Expectation fields = Expectation.all(DocumentSchema.placedIn(collection, next).stream()
                .map(placed -> field(collection, placed, change, next)));
        return (old == null ? create(collection, next) : update(collection, old, next))
                .and(fields)
                .and(shape(collection, next));
    }

    private Expectation granted(CollectionDef collection, Operation operation, Document document) {
        return grants.any(collection.access().of(operation), collection, operation, document);
    }

    private Expectation create(CollectionDef collection, Document document) {
        Place place = Place.of(collection.path());
        if (collection.fanOut() != null) {
            return Expectation.refused(place, "a trigger fills this collection");
        }
        if (DocumentSchema.idFromFields(collection, document)
                .filter(id -> !id.equals(document.path().id()))
                .isPresent()) {
            return Expectation.refused(place, "the id must be made from its fields");
        }
        return granted(collection, Operation.CREATE, document)
                .and(Expectation.all(oracle.generator().copiesIn(collection).stream()
                        // A copy that no client may write is filled by a server, afterwards.
                        .filter(copy -> collection
                                .field(copy.field())
                                .filter(Field::serverOnly)
                                .isEmpty())
                        .filter(copy -> Relations.copied(copy, document, after)
                                .filter(value -> !document.get(copy.field()).equals(Optional.of(value)))
                                .isPresent())
                        .map(copy -> Expectation.refused(
                                Place.of(collection.path(), copy.field()),
                                copy.field() + " must equal what it copies",
                                Unenforced.Check.COPIED_VALUE))));
    }

    private Expectation update(CollectionDef collection, Document old, Document next) {
        Expectation locks = Expectation.all(oracle.locksOf(collection).entrySet().stream()
                .filter(lock -> old.differsIn(lock.getKey(), next))
                .map(lock -> Expectation.refused(
                        Place.of(collection.path(), lock.getKey()), lock.getKey() + " " + lock.getValue())));
        List<FieldPath> changed =
                differences(List.of(), old.data(), next.data()).toList();
        // The grant for a tied counter is that of the document which it counts.
        List<FieldPath> own = changed.stream()
                .filter(field ->
                        collection.field(field).filter(Counters::isTied).isEmpty())
                .toList();
        if (own.isEmpty() && !changed.isEmpty()) {
            return locks;
        }
        List<Grant> covering = collection.access().of(Operation.UPDATE).stream()
                .filter(grant -> own.stream()
                        .allMatch(field -> grants.covers(grant, field) && !letsStrangersJoin(collection, grant, field)))
                .toList();
        return locks.and(grants.any(covering, collection, Operation.UPDATE, old));
    }

    /** A grant that asks nothing of who the caller is changes a member list only if it names that list. */
    private boolean letsStrangersJoin(CollectionDef collection, Grant grant, FieldPath field) {
        return HeldGrants.limitsOf(grant).isEmpty()
                && HeldGrants.testsOf(grant).stream().allMatch(CommitOracle::holdsForAllAlike)
                && HeldGrants.testsOn(collection, schema).stream()
                        .anyMatch(test -> test instanceof Grant.Member member && field.startsWith(member.field()));
    }

    private static boolean holdsForAllAlike(Grant test) {
        if (test instanceof Grant.OnDocument other) {
            return !CallerKey.isIn(other.document()) && holdsForAllAlike(other.test());
        }
        if (test instanceof Grant.FieldEquals equals) {
            return !(equals.value() instanceof Value.Caller)
                    && !CallerKey.in(equals.field()).isPresent();
        }
        return test instanceof Grant.Anyone
                || test instanceof Grant.SignedIn
                || (test instanceof Grant.Exists exists && !CallerKey.isIn(exists.document()));
    }

    private Expectation field(CollectionDef collection, PlacedField placed, Change change, Document next) {
        Field field = placed.field();
        FieldPath at = placed.path();
        Place place = Place.of(collection.path(), at);
        Datum value = next.get(at).orElse(null);
        boolean creates = change.before() == null;
        if (value == null || !(creates || change.alters(at))) {
            return Expectation.ALLOWED;
        }
        if (field.derived() != null) {
            return creates && change.step(at) != dueAt(change.path(), at)
                    ? Expectation.refused(place, at + " must start at 0")
                    : creates ? Expectation.ALLOWED : moved(place, field, change.step(at), dueAt(change.path(), at));
        }
        if (field.serverOnly()) {
            return Expectation.refused(place, at + " is written by servers only");
        }
        return field.serverTime() && value instanceof Datum.Time
                ? Expectation.refused(place, at + " must be the server's time")
                : Expectation.ALLOWED;
    }

    private static Expectation moved(Place place, Field counter, double step, double owed) {
        boolean sums = counter.derived() != null && counter.derived().source() instanceof Derived.Sum;
        if (!sums && Math.abs(step) != 1) {
            return Expectation.refused(place, place.field() + " moves only by one");
        }
        return Counters.isTied(counter) && step != owed
                ? Expectation.refused(
                        place,
                        place.field() + " moves only with a document that it counts",
                        Unenforced.Check.COUNTED_DOCUMENT)
                : Expectation.ALLOWED;
    }

    private Expectation shard(Shards shards, Change change) {
        CollectionDef holder = shards.holder();
        Place place = Place.of(holder.path(), shards.counter());
        DocumentPath parent = change.path().parent().orElseThrow();
        Document next = change.after();
        String lock = oracle.locksOf(holder).get(shards.counter());
        if (lock != null) {
            return Expectation.refused(place, shards.counter() + " " + lock);
        }
        String id = change.path().id();
        if (next == null
                || !next.data().entries().keySet().equals(Set.of(Shards.FIELD))
                || !id.matches("0|[1-9][0-9]{0,17}")
                || Long.parseLong(id) >= shards.count()) {
            return Expectation.refused(
                    place, "the shards of " + shards.counter() + " are numbered, stay, and hold one number each");
        }
        Field counter = holder.field(shards.counter()).orElseThrow();
        Expectation step =
                moved(place, counter, change.step(FieldPath.of(Shards.FIELD)), dueAt(parent, shards.counter()));
        List<Grant> covering = holder.access().of(Operation.UPDATE).stream()
                .filter(grant -> grants.covers(grant, shards.counter()))
                .toList();
        return Counters.isTied(counter)
                ? step
                : step.and(grants.any(
                        covering, holder, Operation.UPDATE, before.get(parent).orElse(Document.empty(parent))));
    }

    private Expectation isMade(Counters.Move move) {
        Link.Counter counter = move.counter();
        Write.Patch step = Counters.step(counter.holder(), move.holder(), counter.field(), move.by());
        double made = changes.stream()
                .filter(change -> change.path().equals(step.path()))
                .mapToDouble(change -> change.step(step.edits().get(0).field()))
                .sum();
        return made == move.by().number() || !after.has(move.holder())
                ? Expectation.ALLOWED
                : Expectation.refused(
                        Place.of(counter.holder().path(), counter.field()),
                        counter.field() + " must move with the document that it counts",
                        Unenforced.Check.COUNTER_MOVES);
    }

    private double dueAt(DocumentPath holder, FieldPath counter) {
        return due.stream()
                .filter(move ->
                        move.holder().equals(holder) && move.counter().field().equals(counter))
                .mapToDouble(move -> move.by().number())
                .sum();
    }

    private static Expectation shape(CollectionDef collection, Document document) {
        return Expectation.all(Conformance.flawsOf(collection, document).stream()
                .map(flaw -> {
                    String name = Objects.toString(flaw.field(), "the document");
                    String reason = switch (flaw.kind()) {
                        case REQUIRED -> " is required";
                        case KEYS -> " may have only the keys that the model lists";
                        case TYPE -> " must have the model's type";
                        case ENUM -> " must be one of the listed values";
                        case LIMIT -> " has a limit";
                        case ELEMENTS -> " may hold only elements like the model's";
                    };
                    return Expectation.refused(
                            new Place(collection.path(), flaw.field(), null),
                            name + reason,
                            Unenforced.Check.valueOf(flaw.kind().name()));
                }));
    }

    /** The deepest paths at which two maps differ. */
    private static Stream<FieldPath> differences(List<String> above, Datum.MapOf old, Datum.MapOf next) {
        return Stream.concat(old.entries().keySet().stream(), next.entries().keySet().stream())
                .distinct()
                .filter(key ->
                        !Objects.equals(old.entries().get(key), next.entries().get(key)))
                .flatMap(key -> old.entries().get(key) instanceof Datum.MapOf a
                                && next.entries().get(key) instanceof Datum.MapOf b
                        ? differences(Lists.append(above, key), a, b)
                        : Stream.of(new FieldPath(Lists.append(above, key))));
    }
}
