package dev.firedraft.connect.seed;

import dev.firedraft.connect.emulator.Caller;
import dev.firedraft.connect.emulator.EmulatorAddress;
import dev.firedraft.connect.emulator.EmulatorException;
import dev.firedraft.connect.emulator.FirestoreClients;
import dev.firedraft.connect.seed.data.Calls;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Document;
import dev.firedraft.connect.seed.data.Wire;
import dev.firedraft.connect.seed.data.Write;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes sample data to an emulator, as a server. */
public final class SeedUpload {
    private static final int DOCUMENTS_A_COMMIT = 40;

    private SeedUpload() {}

    /** Seeds a project for an app to use. Documents at the same paths are replaced, and all others stay. */
    public static Seed toEmulator(Model model, EmulatorAddress address, String project)
            throws EmulatorException, InterruptedException {
        try (FirestoreClients clients = new FirestoreClients(address)) {
            Composer composer = new Composer(new Blueprint(model));
            Seed seed = write(
                    Seed.of(composer),
                    composer.blueprint(),
                    new Wire(clients.as(Caller.OWNER, project)),
                    new Calls(address));
            return model.database().id().equals(Database.DEFAULT.id())
                    ? seed
                    : new Seed(
                            seed.data(),
                            seed.users(),
                            Lists.append(
                                    seed.gaps(),
                                    new Seed.Gap(
                                            Place.MODEL,
                                            "The sample data is in the emulator's default database, not in "
                                                    + model.database().id() + ".")));
        }
    }

    /** Returns what is now there, which lacks any document that the emulator refused. */
    public static Seed write(Seed seed, Blueprint blueprint, Wire server, Calls calls)
            throws EmulatorException, InterruptedException {
        Dataset data = seed.data();
        List<Document> documents = data.documents();
        Map<Place, Seed.Gap> refusals = new LinkedHashMap<>();
        for (int from = 0; from < documents.size(); from += DOCUMENTS_A_COMMIT) {
            List<Document> some = documents.subList(from, Math.min(documents.size(), from + DOCUMENTS_A_COMMIT));
            if (refusal(some, server, calls).isEmpty()) {
                continue;
            }
            for (Document document : some) {
                Optional<String> reason = refusal(List.of(document), server, calls);
                if (reason.isPresent()) {
                    data = data.without(document.path());
                    Place place = Place.of(blueprint
                            .collectionOf(document.path())
                            .map(CollectionDef::path)
                            .orElse(document.path().template()));
                    refusals.putIfAbsent(
                            place, new Seed.Gap(place, "Firestore refused some documents: " + reason.get()));
                }
            }
        }
        return new Seed(
                data,
                seed.users(),
                Stream.concat(seed.gaps().stream(), refusals.values().stream()).toList());
    }

    private static Optional<String> refusal(List<Document> documents, Wire server, Calls calls)
            throws EmulatorException, InterruptedException {
        try {
            calls.await(() -> server.commit(Lists.map(documents, Write::set)));
            return Optional.empty();
        } catch (Calls.Refused refused) {
            return Optional.of(refused.reason());
        }
    }
}
