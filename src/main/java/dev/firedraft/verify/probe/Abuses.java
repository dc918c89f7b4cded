package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks for writes that a client may make, after which the model lets it do what it refused before. */
public final class Abuses {
    private final Oracle oracle;

    /** One for each field and way to write it. */
    private final Map<Key, Abuse> found = new LinkedHashMap<>();

    private record Key(Place place, Operation write, Way writer) {}

    private Abuses(Oracle oracle) {
        this.oracle = oracle;
    }

    public static List<Abuse> of(Oracle oracle, Dataset seed) {
        Abuses abuses = new Abuses(oracle);
        for (CollectionDef collection : oracle.schema().catalog().collections()) {
            Fixtures fixtures = new Fixtures(oracle, collection, seed);
            for (Operation aim : Operation.values()) {
                for (Way way : Lists.filter(
                        fixtures.ways(aim), one -> !one.isCustom() && new AccessProbes(fixtures).isSure(aim, one))) {
                    // A create tests the document that its caller sends, which nobody has stored.
                    Lists.filter(
                                    way.demands(),
                                    demand -> demand.document() != null
                                            || (demand.ownField().isPresent() && aim != Operation.CREATE))
                            .forEach(demand -> abuses.meet(fixtures, aim, way, demand));
                }
            }
            abuses.shed(fixtures);
        }
        return List.copyOf(abuses.found.values());
    }

    /** Tries each way to write the document that a demand is asked of. */
    private void meet(Fixtures fixtures, Operation aim, Way way, Demand demand) {
        CollectionDef holder =
                oracle.ways().subjectOf(demand, fixtures.collection()).orElse(null);
        if (holder == null) {
            return;
        }
        Place place = new Place(
                holder.path(),
                demand.test()
                        .testedField()
                        .map(field -> CallerKey.in(field).map(CallerKey::map).orElse(field))
                        .orElse(null),
                null);
        for (Operation write : demand.document() == null
                ? List.of(Operation.UPDATE)
                : List.of(Operation.UPDATE, Operation.CREATE, Operation.DELETE)) {
            for (Way writer : writers(holder, write)) {
                found.computeIfAbsent(
                        new Key(place, write, writer),
                        key -> attempt(key, holder, fixtures.of(aim, way, Miss.of(demand), null), aim, demand)
                                .orElse(null));
            }
        }
    }

    /** Only servers give claims, so a write that needs one is trusted. */
    private List<Way> writers(CollectionDef holder, Operation write) {
        return Lists.filter(
                oracle.ways().of(holder, write),
                way -> !way.isCustom()
                        && Lists.none(
                                way.demands(),
                                demand -> demand.test() instanceof Grant.Claim
                                        && !demand.negated()
                                        && demand.operand().isEmpty()));
    }

    private Optional<Abuse> attempt(Key key, CollectionDef holder, Fixture target, Operation aim, Demand demand) {
        DocumentPath path = new HeldGrants(oracle.schema(), target.client(), target.data())
                .pathOf(demand, target.collection(), target.document())
                .orElse(null);
        if (path == null) {
            return Optional.empty();
        }
        Fixture writer = writing(key, holder, path, target);
        GrantShaper shaper = new GrantShaper(oracle.generator(), writer.client());
        Document old = writer.document();
        Document wanted = demand.document() == null
                ? shaper.passing(holder, old, List.of(demand), writer.data())
                : shaper.passingLookups(
                                target.collection(),
                                target.document(),
                                List.of(demand),
                                writer.data().with(old))
                        .get(path)
                        .orElse(old);
        FieldPath field = key.place().field();
        String action = key.write() == Operation.UPDATE
                ? "changes " + field
                : Words.of(key.write()) + "s a document"
                        + (field == null || key.write() == Operation.DELETE ? "" : " with its own choice of " + field);
        Request request = key.write() == Operation.CREATE
                ? writer.create(writer.author().sent(wanted, false))
                : key.write() == Operation.DELETE
                        ? writer.commit(new Write.Delete(path))
                        : field == null
                                ? null
                                : writer.edit(Edit.set(field, wanted.get(field).orElse(null)));
        Probe first = request == null ? null : writer.probe(action, request);
        if (first == null || !isAllowed(first)) {
            return Optional.empty();
        }
        Dataset after = writer.data().after(first.request().writes());
        Fixture gained = new Fixture(
                oracle,
                target.collection(),
                target.way(),
                writer.who(),
                writer.client(),
                after.get(target.document().path()).orElse(target.document()),
                after);
        return AccessProbes.attempt(aim, gained)
                .findFirst()
                .flatMap(second -> abuse(
                        key,
                        first,
                        second,
                        gained.with(gained.document(), writer.data())
                                .probe(Words.of(aim) + "s before the write", second.request()),
                        Words.of(aim) + "s " + target.collection().path()));
    }

    /** The same client, who now also has a way to write the document at a path. */
    private Fixture writing(Key key, CollectionDef holder, DocumentPath path, Fixture target) {
        List<Demand> demands = key.writer().demands();
        Document stored = target.data()
                .get(path)
                .orElseGet(() -> new GrantShaper(oracle.generator(), target.client())
                        .complete(holder, path, List.of(), target.data()));
        Client client = target.client()
                .meeting(
                        demands, demand -> demand.operand().flatMap(other -> Relations.valueOf(other, holder, stored)));
        GrantShaper shaper = new GrantShaper(oracle.generator(), client);
        boolean creates = key.write() == Operation.CREATE;
        Document draft = creates
                ? shaper.fresh(holder, stored, demands, key.writer(), target.data())
                : shaper.passing(holder, stored, demands, target.data());
        Dataset data = shaper.passingLookups(
                holder,
                draft,
                demands,
                shaper.supporting(holder, draft, target.data().with(draft)));
        Document document = creates
                ? oracle.generator().withCopies(holder, draft, data)
                : data.get(path).orElse(draft);
        return new Fixture(
                oracle,
                holder,
                key.writer(),
                ClientNames.of(key.writer(), null),
                client,
                document,
                creates ? data.without(path) : data);
    }

    /** A client deletes its own document, and creates it again without what a server wrote there. */
    private void shed(Fixtures fixtures) {
        CollectionDef holder = fixtures.collection();
        List<PlacedField> marks = PlacedField.matching(
                holder,
                field ->
                        field.serverOnly() && field.copyOf() == null && field.derived() == null && !field.serverTime());
        for (PlacedField mark : Lists.take(marks, 1)) {
            for (Way deleter : writers(holder, Operation.DELETE)) {
                for (Way creator : writers(holder, Operation.CREATE)) {
                    Fixture own = fixtures.of(Operation.CREATE, creator);
                    Key key = new Key(Place.of(holder.path(), mark.path()), Operation.DELETE, deleter);
                    if (own.document().path().id().contains(own.client().uid()) && !found.containsKey(key)) {
                        Fixture marked = writing(
                                key,
                                holder,
                                own.document().path(),
                                own.with(own.document(), own.data().with(own.document())));
                        Probe delete = marked.probe(
                                "deletes its document",
                                marked.commit(new Write.Delete(own.document().path())));
                        Fixture again = own.with(
                                own.document(),
                                marked.data().after(delete.request().writes()));
                        abuse(
                                        key,
                                        delete,
                                        again.probe("creates it again", again.create(again.sent())),
                                        marked.probe(
                                                "removes " + mark.path(), marked.edit(Edit.set(mark.path(), null))),
                                        "creates it again without " + mark.path())
                                .ifPresent(abuse -> found.put(key, abuse));
                    }
                }
            }
        }
    }

    private static Optional<Abuse> abuse(Key key, Probe first, Probe second, Probe refused, String gain) {
        return Optional.of(new Abuse(
                        key.place(),
                        key.write(),
                        key.writer().grant(),
                        first.title() + ", and then " + gain,
                        List.of(refused, first, second)))
                .filter(any -> Lists.any(refused.expectation().violations(), violation -> violation.check() == null)
                        && isAllowed(first)
                        && isAllowed(second));
    }

    private static boolean isAllowed(Probe probe) {
        return !probe.isForbidden() && !probe.expectation().custom();
    }
}
