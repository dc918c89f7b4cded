package dev.firedraft.emulator;

import static dev.firedraft.emulator.TestEmulator.allowed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.cloud.firestore.CollectionReference;
import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.ListenerRegistration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsEmulator
class FirestoreClientsTest {
    private static final String RULES = """
            rules_version = '2';
            service cloud.firestore {
              match /databases/{database}/documents {
                match /users/{uid} { allow read, write: if request.auth.uid == uid; }
                match /staff/{id} { allow read: if request.auth.token.role == 'editor' && request.auth.token.level == 3; }
                match /guests/{id} { allow read: if request.auth == null; }
              }
            }
            """;

    private final TestEmulator.Project project = TestEmulator.newProject();

    @BeforeEach
    void loadRules() throws EmulatorException {
        project.client().loadRules(RULES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost"})
    void rulesSeeEachCaller(String host) throws InterruptedException {
        try (FirestoreClients clients =
                new FirestoreClients(new EmulatorAddress(host, project.address().port()))) {
            Map<Caller, List<String>> readable = Map.of(
                    Caller.OWNER,
                    List.of("users/김개발", "staff/a", "guests/a"),
                    Caller.SIGNED_OUT,
                    List.of("guests/a"),
                    Caller.user("김개발"),
                    List.of("users/김개발"),
                    Caller.user("bob"),
                    List.of(),
                    new Caller.User("bob", Map.of("role", new TextNode("editor"), "level", new IntNode(3))),
                    List.of("staff/a"));
            for (Map.Entry<Caller, List<String>> entry : readable.entrySet()) {
                Firestore firestore = clients.as(entry.getKey(), project.id());
                for (String path : readable.get(Caller.OWNER)) {
                    assertThat(allowed(firestore.document(path).get()))
                            .as("%s reads %s", entry.getKey(), path)
                            .isEqualTo(entry.getValue().contains(path));
                }
            }
        }
    }

    @Test
    void everyKindOfCallCarriesTheCaller() throws Exception {
        Firestore alice = project.as(Caller.user("alice"));
        DocumentReference own = alice.document("users/alice");
        DocumentReference other = alice.document("users/bob");

        assertThat(allowed(own.set(Map.of("n", 1)))).isTrue();
        assertThat(allowed(other.set(Map.of("n", 1)))).isFalse();
        assertThat(allowed(alice.collection("guests").get())).isFalse();
        assertThat(allowed(alice.collection("guests").count().get())).isFalse();
        assertThat(project.as(Caller.OWNER)
                        .collection("users")
                        .count()
                        .get()
                        .get()
                        .getCount())
                .isEqualTo(1);
        assertThat(project.as(Caller.OWNER).listCollections())
                .extracting(CollectionReference::getId)
                .containsExactly("users");
        assertThat(alice.runTransaction(work -> work.get(own).get().getLong("n"))
                        .get())
                .isEqualTo(1);
        assertThat(allowed(alice.runTransaction(work -> work.delete(other)))).isFalse();
        assertThat(firstSnapshot(own).get().getLong("n")).isEqualTo(1);
        assertThat(allowed(firstSnapshot(other))).isFalse();
    }

    private static Future<DocumentSnapshot> firstSnapshot(DocumentReference document) {
        CompletableFuture<DocumentSnapshot> first = new CompletableFuture<>();
        ListenerRegistration listener = document.addSnapshotListener((snapshot, error) -> {
            if (error == null) {
                first.complete(snapshot);
            } else {
                first.completeExceptionally(error);
            }
        });
        return first.orTimeout(60, TimeUnit.SECONDS).whenComplete((snapshot, error) -> listener.remove());
    }

    @Test
    void closingOneClientLeavesTheOthers() throws Exception {
        project.as(Caller.user("alice")).close();

        assertThat(allowed(project.as(Caller.user("bob")).document("users/bob").get()))
                .isTrue();
    }

    @Test
    void callersShareTheirThreads() throws InterruptedException {
        int before = Thread.activeCount();
        for (int i = 0; i < 200; i++) {
            assertThat(allowed(project.as(Caller.user("u" + i))
                            .document("users/u" + i)
                            .get()))
                    .isTrue();
        }
        assertThat(Thread.activeCount() - before).isLessThan(100);
    }

    @Test
    void theLibrarysEmulatorVariableDoesNotMakeAUserTheOwner() throws Exception {
        ProcessBuilder child =
                ChildJvm.running(ReadsAsBob.class, project.address().toString(), project.id());
        child.environment().put("FIRESTORE_EMULATOR_HOST", project.address().toString());

        assertThat(new String(child.start().getInputStream().readAllBytes(), UTF_8))
                .contains("own true, other false");
    }

    static final class ReadsAsBob {
        private ReadsAsBob() {}

        public static void main(String[] arguments) throws Exception {
            try (FirestoreClients clients = new FirestoreClients(EmulatorAddress.parse(arguments[0]))) {
                Firestore bob = clients.as(Caller.user("bob"), arguments[1]);
                System.out.println("own " + allowed(bob.document("users/bob").get()) + ", other "
                        + allowed(bob.document("users/alice").get()));
            }
        }
    }
}
