package dev.firedraft.verify.oracle;

import static dev.firedraft.verify.oracle.Expectation.ALLOWED;
import static dev.firedraft.verify.oracle.Expectation.refused;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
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
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What the model says of one commit by a client. */
final class CommitOracle {
    private final Oracle oracle;
    private final DocumentSchema schema;
    private final HeldGrants grants;
    private final Dataset before;
    private final Dataset after;
    private final List<Change> changes;
    private final List<Counters.Increment> due;

    CommitOracle(Oracle oracle, HeldGrants grants, List<Write> writes) {
        this.oracle = oracle;
        this.grants = grants;
        schema = grants.schema();
        before = grants.data();
        after = before.after(writes);
        changes = Change.allOf(writes, before);
        due = oracle.counters().incrementsFor(changes, Derived.Keeper.CLIENT, before);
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
            return granted(collection, Operation.DELETE, before.getOrEmpty(change.path()));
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
            return refused(place, "a trigger fills this collection");
        }
        if (DocumentSchema.idFromFields(collection, document)
                .filter(id -> !id.equals(document.path().id()))
                .isPresent()) {
            return refused(place, "the id must be made from its fields");
        }
        Stream<Link.Copy> copies = oracle.generator().copiesIn(collection).stream();
        return granted(collection, Operation.CREATE, document)
                .and(Expectation.all(copies.map(copy -> copied(copy, document))));
    }

    private Expectation copied(Link.Copy copy, Document document) {
        FieldPath at = copy.field();
        Optional<Datum> original = Relations.copied(copy, document, after);
        // A copy that no client may write is filled by a server, afterwards.
        if (copy.holder().field(at).filter(Field::serverOnly).isPresent()
                || original.isEmpty()
                || original.equals(document.get(at))) {
            return ALLOWED;
        }
        Place place = Place.of(copy.holder().path(), at);
        return refused(place, at + " must equal what it copies", Unenforced.Check.COPIED_VALUE);
    }

    private Expectation update(CollectionDef collection, Document old, Document next) {
        Expectation locks = Expectation.all(oracle.locksOf(collection).entrySet().stream()
                .filter(lock -> old.differsIn(lock.getKey(), next))
                .map(lock ->
                        refused(Place.of(collection.path(), lock.getKey()), lock.getKey() + " " + lock.getValue())));
        List<FieldPath> changed =
                differences(List.of(), old.data(), next.data()).toList();
        // The grant for a tied counter is that of the document which it counts.
        List<FieldPath> own = Lists.filter(
                changed,
                field -> collection.field(field).filter(Counters::isTied).isEmpty());
        if (own.isEmpty() && !changed.isEmpty()) {
            return locks;
        }
        BiPredicate<Grant, FieldPath> mayChange =
                (grant, field) -> grants.covers(grant, field) && !letsStrangersJoin(collection, grant, field);
        List<Grant> covering = Lists.filter(
                collection.access().of(Operation.UPDATE),
                grant -> Lists.all(own, field -> mayChange.test(grant, field)));
        return locks.and(grants.any(covering, collection, Operation.UPDATE, old));
    }

    /** A grant that asks nothing of who the caller is changes a member list only if it names that list. */
    private boolean letsStrangersJoin(CollectionDef collection, Grant grant, FieldPath field) {
        return HeldGrants.limitsOf(grant).isEmpty()
                && Lists.all(HeldGrants.testsOf(grant), CommitOracle::holdsForAllAlike)
                && HeldGrants.testsOn(collection, schema).stream()
                        .anyMatch(test -> test instanceof Grant.Member member && field.startsWith(member.field()));
    }

    private static boolean holdsForAllAlike(Grant test) {
        return !HeldGrants.isAboutCaller(test)
                && (test instanceof Grant.OnDocument other
                        ? holdsForAllAlike(other.test())
                        : !(test instanceof Grant.Custom));
    }

    private Expectation field(CollectionDef collection, PlacedField placed, Change change, Document next) {
        Field field = placed.field();
        FieldPath at = placed.path();
        Place place = Place.of(collection.path(), at);
        Datum value = next.get(at).orElse(null);
        boolean creates = change.before() == null;
        if (value == null || !(creates || change.alters(at))) {
            return ALLOWED;
        }
        if (field.derived() != null) {
            return creates && change.step(at) != dueAt(change.path(), at)
                    ? refused(place, at + " must start at 0")
                    : creates ? ALLOWED : moved(place, field, change.step(at), dueAt(change.path(), at));
        }
        if (field.serverOnly()) {
            return refused(place, at + " is written by servers only");
        }
        return field.serverTime() && value instanceof Datum.Time
                ? refused(place, at + " must be the server's time")
                : ALLOWED;
    }

    private static Expectation moved(Place place, Field counter, double step, double owed) {
        boolean sums = counter.derived() != null && counter.derived().summed().isPresent();
        if (!sums && Math.abs(step) != 1) {
            return refused(place, place.field() + " moves only by one");
        }
        String reason = place.field() + " moves only with a document that it counts";
        return Counters.isTied(counter) && step != owed
                ? refused(place, reason, Unenforced.Check.COUNTED_DOCUMENT)
                : ALLOWED;
    }

    private Expectation shard(Shards shards, Change change) {
        CollectionDef holder = shards.holder();
        Place place = Place.of(holder.path(), shards.counter());
        DocumentPath parent = change.path().parent().orElseThrow();
        Document next = change.after();
        String lock = oracle.locksOf(holder).get(shards.counter());
        if (lock != null) {
            return refused(place, shards.counter() + " " + lock);
        }
        String id = change.path().id();
        if (next == null
                || !next.data().entries().keySet().equals(Set.of(Shards.FIELD))
                || !id.matches("0|[1-9][0-9]{0,17}")
                || Long.parseLong(id) >= shards.count()) {
            return refused(
                    place, "the shards of " + shards.counter() + " are numbered, stay, and hold one number each");
        }
        Field counter = holder.field(shards.counter()).orElseThrow();
        Expectation step =
                moved(place, counter, change.step(FieldPath.of(Shards.FIELD)), dueAt(parent, shards.counter()));
        List<Grant> covering =
                Lists.filter(holder.access().of(Operation.UPDATE), grant -> grants.covers(grant, shards.counter()));
        return Counters.isTied(counter)
                ? step
                : step.and(grants.any(covering, holder, Operation.UPDATE, before.getOrEmpty(parent)));
    }

    private Expectation isMade(Counters.Increment increment) {
        Link.Counter counter = increment.counter();
        Write.Patch step = Counters.step(counter.holder(), increment.holder(), counter.field(), increment.by());
        double made = changes.stream()
                .filter(change -> change.path().equals(step.path()))
                .mapToDouble(change -> change.step(step.edits().get(0).field()))
                .sum();
        return made == increment.by().number() || !after.has(increment.holder())
                ? ALLOWED
                : refused(
                        Place.of(counter.holder().path(), counter.field()),
                        counter.field() + " must move with the document that it counts",
                        Unenforced.Check.COUNTER_MOVES);
    }

    private double dueAt(DocumentPath holder, FieldPath counter) {
        return due.stream()
                .filter(increment -> increment.holder().equals(holder)
                        && increment.counter().field().equals(counter))
                .mapToDouble(increment -> increment.by().number())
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
                    return refused(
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
