package dev.firedraft.verify.probe;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The probes of a model, in the same order on every run. */
public final class Probes {
    private Probes() {}

    /** Variants and grants that come to the same probe give it once. */
    public static List<Probe> of(Oracle oracle, CollectionDef collection, Dataset seed) {
        Fixtures fixtures = new Fixtures(oracle, collection, seed);
        return distinct(Stream.of(
                        new AccessProbes(fixtures).all(),
                        new FieldProbes(fixtures).all(),
                        new StateProbes(fixtures).all(),
                        new TieProbes(fixtures).all(),
                        new CounterProbes(fixtures).all())
                .flatMap(probes -> probes));
    }

    static List<Probe> distinct(Stream<Probe> probes) {
        Map<String, Probe> byTitle = new LinkedHashMap<>();
        probes.forEach(probe -> byTitle.putIfAbsent(probe.title(), probe));
        return List.copyOf(byTitle.values());
    }

    /** What the model does not list is closed. */
    public static List<Probe> outside(Oracle oracle, Dataset seed) {
        DocumentPath path = DocumentPath.in(List.of("notInTheModel"), "any");
        CollectionDef unlisted = CollectionDef.at(path.template());
        Client stranger = Client.user("stranger");
        Fixture fixture =
                new Fixture(oracle, unlisted, Way.STRANGER, "A stranger", stranger, Document.empty(path), seed);
        Stream<Probe> plain = Stream.of(
                fixture.probe("reads outside the model", new Request.Get(path)),
                fixture.probe("writes outside the model", fixture.commit(Write.set(fixture.document()))));
        return distinct(
                Stream.concat(plain, new GroupProbes(oracle, seed).all()).filter(Probe::isForbidden));
    }
}
