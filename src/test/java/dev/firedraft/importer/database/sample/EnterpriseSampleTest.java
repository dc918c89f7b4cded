package dev.firedraft.importer.database.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.core.ApiFuture;
import com.google.api.core.ApiFutures;
import com.google.api.gax.grpc.GrpcStatusCode;
import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.InvalidArgumentException;
import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.WriteBatch;
import com.google.cloud.firestore.spi.v1.FirestoreRpc;
import com.google.cloud.firestore.v1.FirestoreClient.ListDocumentsPagedResponse;
import com.google.firestore.v1.ListDocumentsRequest;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.Edition;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.database.DatabaseImport;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.live.standin.StandIn;
import dev.firedraft.live.standin.StandInDatabase;
import dev.firedraft.model.Database;
import io.grpc.Status;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The settings come from the stand-in, and the documents from an emulator that refuses what Enterprise refuses. */
@NeedsEmulator
class EnterpriseSampleTest {
    private final StandIn google = new StandIn();
    private final StandInDatabase main = google.addDatabase("main", "ENTERPRISE");
    private int refusals;

    @AfterEach
    void stop() {
        google.close();
    }

    @Test
    void theModelGetsTheEditionAndLocationAndNothingRefusedIsAsked() throws Exception {
        main.set("locationId", "eur3");

        Imported imported =
                DatabaseImport.of(Sampler.of(enterprise(3), settings(), 100, (id, reads) -> {}), "Found", "main");

        assertThat(refusals).isZero();
        assertThat(imported.model().database())
                .isEqualTo(Database.DEFAULT
                        .withId("main")
                        .withEdition(Edition.ENTERPRISE)
                        .withLocation("eur3"));
        assertThat(imported.model().collections()).hasSize(1);
        assertThat(imported.notes()).anyMatch(note -> note.contains("does not list documents that do not exist"));
    }

    @Test
    void anEmulatorOfThatEditionIsReadAfterOneRefusal() throws Exception {
        DatabaseSample sample = Sampler.of(enterprise(3), null, 100, (id, reads) -> {});
        assertThat(refusals).isOne();
        assertThat(sample.kinds().get(0).documents()).hasSize(3);
    }

    @Test
    void countingPaysForTheBytesThatItScansAndKeepsToTheBudget() throws Exception {
        DatabaseSample sample = Sampler.of(enterprise(300), settings(), 100, (id, reads) -> {});

        // Each document is over 1 KiB, so 300 of them are over 75 read units.
        DatabaseSample.Instance notes = sample.kinds().get(0).instances().get(0);
        assertThat(notes.countIsFloor()).isTrue();
        assertThat((long) sample.reads()).isBetween(notes.documents().size() + notes.count() / 4, 100L);
    }

    @Test
    void aDatabaseForMongoDbIsNotRead() {
        main.set("firestoreDataAccessMode", "DATA_ACCESS_MODE_DISABLED");
        assertThatThrownBy(this::settings).hasMessageContaining("serves only the MongoDB API");
    }

    private DatabaseSettings settings() throws Exception {
        return new SampleSource.Live(new LiveTarget(StandIn.PROJECT, "main"), google.environment(), null)
                .settings(LiveCredentials.find(google.environment(), null, ""));
    }

    private Firestore enterprise(int documents) throws Exception {
        Firestore standard = TestEmulator.newProject().as(Caller.OWNER);
        WriteBatch batch = standard.batch();
        for (int i = 0; i < documents; i++) {
            batch.set(standard.document("notes/n" + i), Map.of("text", "x".repeat(1_024)));
        }
        batch.commit().get();
        FirestoreRpc rpc = (FirestoreRpc) standard.getOptions().getRpc();
        UnaryCallable<ListDocumentsRequest, ListDocumentsPagedResponse> listing = new UnaryCallable<>() {
            @Override
            public ApiFuture<ListDocumentsPagedResponse> futureCall(
                    ListDocumentsRequest request, ApiCallContext context) {
                if (!request.getShowMissing()) {
                    return rpc.listDocumentsPagedCallable().futureCall(request, context);
                }
                refusals++;
                return ApiFutures.immediateFailedFuture(
                        new InvalidArgumentException(null, GrpcStatusCode.of(Status.Code.INVALID_ARGUMENT), false));
            }
        };
        FirestoreRpc refusing = (FirestoreRpc) Proxy.newProxyInstance(
                FirestoreRpc.class.getClassLoader(),
                new Class<?>[] {FirestoreRpc.class},
                (self, method, arguments) -> method.getName().equals("listDocumentsPagedCallable")
                        ? listing
                        : method.invoke(rpc, arguments));
        return standard.getOptions().toBuilder()
                .setEmulatorHost(standard.getOptions().getEmulatorHost())
                .setServiceRpcFactory(options -> refusing)
                .build()
                .getService();
    }
}
