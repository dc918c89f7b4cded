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
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.Copying;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.States;
import dev.firedraft.sample.UniqueValues;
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
    private final TieOracle ties;

    CommitOracle(Oracle oracle, HeldGrants grants, List<Write> writes) {
        this.oracle = oracle;
        this.grants = grants;
        schema = grants.schema();
        before = grants.data();
        after = before.after(writes);
        changes = Change.allOf(writes, before);
        ties = new TieOracle(oracle, before, after);
        due = oracle.counters().incrementsFor(changes, Derived.Keeper.CLIENT, before);
    }

    Expectation judge() {
        return Expectation.all(
                Stream.concat(changes.stream().map(this::judge), due.stream().map(this::isMade)));
    }

    private Expectation judge(Change change) {
        return schema.collectionOf(change.path())
                .map(collection -> judge(collection, change).and(ties.of(collection, change)))
                .or(() -> new UniqueValues(schema)
                        .claimsAt(change.path())
                        .map(claims -> ties.claim(claims, change, grants.client())))
                .or(() -> schema.shardsAt(change.path()).map(shards -> shard(shards, change)))
                .orElseGet(() -> Oracle.unmodelled(change.path().template()));
    }

    private Expectation judge(CollectionDef collection, Change change) {
        Document old = change.before();
        Document next = change.after();
        if (next == null) {
            return grants.any(
                    oracle.ways().of(collection, Operation.DELETE),
                    collection,
                    Operation.DELETE,
                    before.getOrEmpty(change.path()));
        }
        Expectation fields = Expectation.all(DocumentSchema.placedIn(collection, next).stream()
                .map(placed -> field(collection, placed, change, next)));
        return (old == null ? create(collection, next) : update(collection, change, old, next))
                .and(fields)
                .and(shape(collection, change, next))
                .and(oracle.implied().of(collection, next));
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
        States states = new States(schema, collection);
        Expectation starts = Expectation.all(states.fields().stream()
                .filter(state -> !States.isAtStart(state, document))
                .map(state -> refused(
                        Place.of(collection.path(), state.path()), state.path() + " must start as the model says")));
        List<FieldPath> early = Lists.filter(Lists.map(states.filledLater(), PlacedField::path), document::hasValue);
        List<Way> fitting = Lists.filter(
                oracle.ways().of(collection, Operation.CREATE),
                way -> grants.writes(way, collection, Document.empty(document.path()), document)
                        && Lists.all(
                                early,
                                field -> way.isSet(field)
                                        || Lists.any(
                                                way.demands(),
                                                demand -> demand.ownField().equals(Optional.of(field))
                                                        || demand.pinned().contains(field))));
        return starts.and(grants.any(fitting, collection, Operation.CREATE, document));
    }

    private Expectation update(CollectionDef collection, Change change, Document old, Document next) {
        // Whoever may point at another source may take its copies.
        List<FieldPath> refilled = Lists.map(
                Lists.filter(
                        oracle.checkedCopies(collection),
                        copy -> copy.array() == null
                                && !copy.placed().field().immutable()
                                && TieOracle.isRefilled(copy, change)),
                Copying::field);
        Expectation locks = Expectation.all(oracle.locksOf(collection).entrySet().stream()
                .filter(lock -> old.differsIn(lock.getKey(), next) && !refilled.contains(lock.getKey()))
                .map(lock ->
                        refused(Place.of(collection.path(), lock.getKey()), lock.getKey() + " " + lock.getValue())));
        List<FieldPath> changed =
                differences(List.of(), old.data(), next.data()).toList();
        // The grant for a tied counter is that of the document which it counts.
        List<FieldPath> own = Lists.filter(
                changed,
                field -> collection.field(field).filter(Counters::isTied).isEmpty()
                        && Lists.none(refilled, field::startsWith));
        if (own.isEmpty() && !changed.isEmpty()) {
            return locks;
        }
        BiPredicate<Way, FieldPath> mayChange = (way, field) -> {
            List<Datum> steps = oracle.locks().stepsOf(collection, way, grants.client(), field);
            return oracle.locks().lets(collection, way, grants.client(), field)
                    && (steps.isEmpty() || isAmong(change.step(field), steps));
        };
        List<Way> covering = Lists.filter(
                oracle.ways().of(collection, Operation.UPDATE),
                way -> grants.writes(way, collection, old, next)
                        && Lists.all(own, field -> mayChange.test(way, field)));
        return locks.and(grants.any(covering, collection, Operation.UPDATE, old));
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
                    : creates ? ALLOWED : moved(collection, placed, change.step(at), dueAt(change.path(), at));
        }
        if (field.serverOnly()) {
            return refused(place, at + " is written by servers only");
        }
        return field.serverTime() && value instanceof Datum.Time
                ? refused(place, at + " must be the server's time")
                : ALLOWED;
    }

    private static boolean isAmong(double step, List<Datum> steps) {
        return Lists.any(steps, stated -> Math.abs(stated.number() - step) < 1e-9);
    }

    private Expectation moved(CollectionDef collection, PlacedField placed, double step, double owed) {
        Place place = Place.of(collection.path(), placed.path());
        Field counter = placed.field();
        if (Steps.isFree(counter)) {
            return isAmong(step, new Steps(schema).ofCounter(collection, placed.path()))
                    ? ALLOWED
                    : refused(place, placed.path() + " moves only as the patterns move it");
        }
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
        Expectation step = moved(
                holder,
                new PlacedField(shards.counter(), counter),
                change.step(FieldPath.of(Shards.FIELD)),
                dueAt(parent, shards.counter()));
        List<Way> covering = Lists.filter(
                oracle.ways().of(holder, Operation.UPDATE), way -> way.covers(shards.counter(), grants.client()));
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

    /** A time that was in range when it was written may have left it since. */
    private static Expectation shape(CollectionDef collection, Change change, Document document) {
        return Expectation.all(Conformance.flawsOf(collection, document).stream()
                .filter(flaw -> flaw.kind() != Conformance.Kind.VALUE
                        || flaw.field() == null
                        || change.before() == null
                        || change.alters(flaw.field())
                        || !collection.has(flaw.field(), field -> field.type() == FieldType.TIMESTAMP))
                .map(flaw -> {
                    String name = Objects.toString(flaw.field(), "the document");
                    String reason = switch (flaw.kind()) {
                        case REQUIRED -> " is required";
                        case KEYS -> " may have only the keys that the model lists";
                        case TYPE -> " must have the model's type";
                        case ENUM -> " must be one of the listed values";
                        case LIMIT -> " has a limit";
                        case VALUE -> " must keep to its range, pattern and format";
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
