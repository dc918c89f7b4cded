package dev.firedraft.sample;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.ClientCodec;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes sample data to an emulator, as a server. */
public final class SampleUpload {
    private static final int DOCUMENTS_A_COMMIT = 40;

    private SampleUpload() {}

    /** Seeds a project for an app to use. Documents at the same paths are replaced, and all others stay. */
    public static SampleData toEmulator(Model model, EmulatorAddress address, String project)
            throws EmulatorException, InterruptedException {
        try (FirestoreClients clients = new FirestoreClients(address)) {
            DocumentGenerator generator = new DocumentGenerator(new DocumentSchema(model));
            ClientCodec server = new ClientCodec(clients.as(Caller.OWNER, project));
            SampleData seed = write(SampleData.of(generator), generator.schema(), server, new Calls(address));
            String id = model.database().id();
            if (id.equals(Database.DEFAULT.id())) {
                return seed;
            }
            String elsewhere = "The sample data is in the emulator's default database, not in " + id + ".";
            return new SampleData(
                    seed.data(), seed.users(), Lists.append(seed.gaps(), new SampleData.Gap(Place.MODEL, elsewhere)));
        }
    }

    /** Returns what is now there, which lacks any document that the emulator refused. */
    public static SampleData write(SampleData seed, DocumentSchema schema, ClientCodec server, Calls calls)
            throws EmulatorException, InterruptedException {
        Dataset data = seed.data();
        List<Document> documents = data.documents();
        Map<Place, SampleData.Gap> refusals = new LinkedHashMap<>();
        for (int from = 0; from < documents.size(); from += DOCUMENTS_A_COMMIT) {
            List<Document> some = documents.subList(from, Math.min(documents.size(), from + DOCUMENTS_A_COMMIT));
            if (refusal(some, server, calls).isEmpty()) {
                continue;
            }
            for (Document document : some) {
                Optional<String> reason = refusal(List.of(document), server, calls);
                if (reason.isPresent()) {
                    data = data.without(document.path());
                    Place place = Place.of(schema.collectionOf(document.path())
                            .map(CollectionDef::path)
                            .orElse(document.path().template()));
                    refusals.putIfAbsent(
                            place, new SampleData.Gap(place, "Firestore refused some documents: " + reason.get()));
                }
            }
        }
        return new SampleData(data, seed.users(), Lists.concat(seed.gaps(), List.copyOf(refusals.values())));
    }

    private static Optional<String> refusal(List<Document> documents, ClientCodec server, Calls calls)
            throws EmulatorException, InterruptedException {
        try {
            calls.await(() -> server.commit(Lists.map(documents, Write::set)));
            return Optional.empty();
        } catch (Calls.Refused refused) {
            return Optional.of(refused.reason());
        }
    }
}
