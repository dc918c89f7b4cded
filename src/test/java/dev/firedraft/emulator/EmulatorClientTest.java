package dev.firedraft.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.Query;
import com.sun.net.httpserver.HttpServer;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.QueryScope;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmulatorClientTest {
    private static String rules(String condition) {
        return """
                rules_version = '2';
                service cloud.firestore { match /databases/{database}/documents {
                  match /notes/{id} { allow read: if %s; }
                } }
                """.formatted(condition);
    }

    @Test
    @NeedsEmulator
    void rulesThatDoNotCompileGiveThePlaceAndLeaveTheOldOnes() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        assertThat(project.client().loadRules(rules("request.auth.uid == '김개발'")))
                .isEmpty();

        assertThatThrownBy(() -> project.client().loadRules(rules("")))
                .isInstanceOfSatisfying(
                        RulesCompileException.class,
                        refused -> assertThat(refused.errors())
                                .containsExactly(new RulesIssue(3, 38, "Missing conditional expression after 'if'.")))
                .hasMessageContaining("Line 3, column 38");
        assertThat(TestEmulator.allowed(
                        project.as(Caller.user("김개발")).document("notes/a").get()))
                .isTrue();
        assertThat(TestEmulator.allowed(
                        project.as(Caller.user("bob")).document("notes/a").get()))
                .isFalse();
    }

    @Test
    @NeedsEmulator
    void emptyRulesAreAnErrorWithoutAPlace() {
        EmulatorClient client = TestEmulator.newProject().client();

        assertThatThrownBy(() -> client.loadRules(""))
                .hasMessage("The rules do not compile.\nRules content empty. Compilation aborted.");
    }

    @Test
    @NeedsEmulator
    void warningsComeBack() throws EmulatorException {
        assertThat(TestEmulator.newProject().client().loadRules(rules("nowhere()")))
                .containsExactly(new RulesIssue(3, 38, "Invalid function name: nowhere."));
    }

    @Test
    @NeedsEmulator
    void clearingEmptiesOneProject() throws Exception {
        TestEmulator.Project cleared = TestEmulator.newProject();
        DocumentReference gone = cleared.as(Caller.OWNER).document("notes/a");
        DocumentReference kept = TestEmulator.newProject().as(Caller.OWNER).document("notes/a");
        gone.set(Map.of("n", 1)).get();
        kept.set(Map.of("n", 1)).get();

        cleared.client().clear();

        assertThat(gone.get().get().exists()).isFalse();
        assertThat(kept.get().get().exists()).isTrue();
    }

    @Test
    @NeedsEmulator
    void reportsTheIndexOfAQuery() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        assertThat(project.client().indexUsage()).isEmpty();

        project.as(Caller.OWNER)
                .collectionGroup("고객")
                .whereArrayContains(com.google.cloud.firestore.FieldPath.of("a.b", "태그"), "x")
                .orderBy("at", Query.Direction.DESCENDING)
                .get()
                .get();

        assertThat(project.client().indexUsage())
                .containsExactly(new CompositeIndex(
                        "고객",
                        QueryScope.COLLECTION_GROUP,
                        List.of(
                                new IndexField(FieldPath.of("a.b", "태그"), IndexMode.Plain.CONTAINS),
                                new IndexField(FieldPath.of("at"), IndexMode.Plain.DESCENDING),
                                new IndexField(FieldPath.DOCUMENT_NAME, IndexMode.Plain.DESCENDING))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <html>Hello</html>                            | does not answer as a Firestore emulator does (HTTP 200)
            404 | Not found                                     | does not answer as a Firestore emulator does (HTTP 404)
            400 | {"error":{"code":400,"message":"Bad project"}} | refused the request (HTTP 400): Bad project
            500 | {"error":{"code":500,"status":"UNKNOWN"}}     | refused the request (HTTP 500): UNKNOWN
            """)
    void anotherAnswerIsNeverTakenForSuccess(int status, String body, String message) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            EmulatorClient client = new EmulatorClient(
                    EmulatorAddress.loopback(server.getAddress().getPort()), "a b/c");
            assertThatThrownBy(() -> client.loadRules(rules("true")))
                    .isInstanceOf(EmulatorException.class)
                    .hasMessageContaining(message);
        } finally {
            server.stop(0);
        }
    }
}
