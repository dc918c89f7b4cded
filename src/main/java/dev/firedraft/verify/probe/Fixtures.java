package dev.firedraft.verify.probe;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.Relations;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes fixtures in one collection. */
record Fixtures(Oracle oracle, CollectionDef collection, Dataset seed) {
    private static final String NEWCOMER = "NewcomerWhoIsInNoSampleData0";

    List<Way> ways(Operation operation) {
        return oracle.ways().of(collection, operation);
    }

    /** One for each way to do something. */
    Stream<Fixture> holders(Operation operation) {
        return ways(operation).stream().map(way -> of(operation, way));
    }

    Fixture of(Operation operation, Way way) {
        return of(operation, way, null, null);
    }

    /**
     * For a client who has this way through a grant, and as little else as can be.
     *
     * @param miss the one demand that the client does not meet
     */
    Fixture of(Operation operation, Way way, @Nullable Miss miss, Variants.@Nullable Case variant) {
        DocumentGenerator generator = oracle.generator();
        // The same choices in every fixture leave little to write between one and the next.
        generator.randomValues().restart("scenes of " + collection.path());
        List<Demand> demands = miss == null
                ? way.demands()
                : Lists.concat(Lists.filter(way.demands(), demand -> !demand.equals(miss.failed())), miss.instead());
        Client newcomer =
                new Client(NEWCOMER, !way.demands().isEmpty() || !way.sets().isEmpty(), Map.of());
        GrantShaper shaper = new GrantShaper(generator, newcomer);
        List<String> place = generator.placesOf(collection.path(), seed).get(0);
        DocumentPath path = shaper.owned(collection, generator.freePath(collection, place, seed), demands);
        Document draft =
                shaper.draft(collection, path, demands, new DocumentGenerator.Wishes(true, variant, List.of()), seed);
        draft = operation == Operation.CREATE
                ? shaper.fresh(collection, draft, demands, way, seed)
                : withRoom(draft, way, newcomer);
        Dataset data = shaper.supporting(collection, draft, seed);
        Document settled = generator.settled(collection, draft, data);
        data = shaper.passingLookups(collection, settled, demands, data.with(settled));
        // A look-up may have changed the document itself, or the source of a copy.
        Document document = shaper.passing(
                collection,
                generator.withCopies(collection, data.get(settled.path()).orElse(settled), data),
                demands,
                data);
        data = operation == Operation.CREATE
                ? data.without(document.path())
                : new UniqueValues(oracle.schema()).claimed(List.of(document), data.with(document));
        Client client = newcomer.meeting(
                demands, demand -> demand.operand().flatMap(other -> Relations.valueOf(other, collection, settled)));
        Fixture fixture = new Fixture(oracle, collection, way, ClientNames.of(way, miss), client, document, data);
        return way.isCustom() && miss == null ? passingCustom(operation, fixture) : fixture;
    }

    /** Otherwise the custom condition would refuse every probe, and hide what the probe is about. */
    private Fixture passingCustom(Operation operation, Fixture fixture) {
        return AccessProbes.attempt(operation, fixture)
                .findFirst()
                .filter(Probe::isForbidden)
                .flatMap(probe -> oracle.written().passing(probe.caller(), probe.request(), fixture.data(), List.of()))
                .map(passed -> fixture.with(
                        operation == Operation.CREATE
                                ? passed.written()
                                : passed.data().get(fixture.document().path()).orElse(fixture.document()),
                        passed.data()))
                .orElse(fixture);
    }

    /** So that a step or a new element that the way sets stays within the field's bounds. */
    private Document withRoom(Document draft, Way way, Client client) {
        Document document = draft;
        for (Edit edit : way.edits(collection, client)) {
            Datum old = document.get(edit.field()).orElse(null);
            Datum by = edit.value();
            Optional<Datum> next = edit.applyTo(document).get(edit.field());
            if (old != null
                    && by != null
                    && edit.transform() != Transform.SET
                    && collection.has(
                            edit.field(),
                            field -> next.filter(value -> !Conformance.fits(field, value))
                                    .isPresent())) {
                document = document.with(
                        edit.field(),
                        old.isNumber()
                                ? old.plus(by.negated())
                                : new Datum.ListOf(old.arrayElements().stream()
                                        .skip(by.elements().size())
                                        .toList()));
            }
        }
        return document;
    }
}
