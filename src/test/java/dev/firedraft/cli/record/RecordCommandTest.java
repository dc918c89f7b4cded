package dev.firedraft.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.firedraft.Firedraft;
import dev.firedraft.cli.Run;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.support.Lists;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The emulator is a stand-in that answers every query with nothing, since only the command is on trial here. */
class RecordCommandTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final List<String> SUITE = List.of(
            JAVA, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Suite.class.getName());

    @TempDir
    Path folder;

    private HttpServer emulator;
    private String greeting = "Ok\n";

    /** Sends the calls that its arguments name, and exits with the first. */
    public static final class Suite {
        private Suite() {}

        public static void main(String[] arguments) throws Exception {
            for (String call : List.of(arguments).subList(1, arguments.length)) {
                send(System.getenv("FIRESTORE_EMULATOR_HOST"), call);
            }
            System.exit(Integer.parseInt(arguments[0]));
        }

        static void send(String address, String call) throws IOException {
            URLConnection connection = URI.create(
                            "http://" + address + "/v1/projects/demo/databases/(default)/documents:" + call)
                    .toURL()
                    .openConnection();
            connection.setDoOutput(true);
            connection.getOutputStream().write("""
                    {"structuredQuery": {"from": [{"collectionId": "posts"}], "orderBy": [{"field": {"fieldPath": "a"}}, {"field": {"fieldPath": "b"}}]}}""".getBytes(UTF_8));
            connection.getInputStream().readAllBytes();
        }
    }

    @BeforeEach
    void startEmulator() throws IOException {
        emulator = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        emulator.createContext("/", exchange -> {
            byte[] answer = (exchange.getRequestURI().getPath().equals("/") ? greeting : "[]").getBytes(UTF_8);
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        emulator.start();
    }

    @AfterEach
    void stopEmulator() {
        emulator.stop(0);
    }

    private String address() {
        return "127.0.0.1:" + emulator.getAddress().getPort();
    }

    private Run record(List<Object> options, String... suite) {
        return Run.of(
                Stream.of(List.of("record", "--emulator", address()), options, List.of("--"), SUITE, List.of(suite))
                        .flatMap(List::stream)
                        .toArray());
    }

    @Test
    void theEntryThatIsPrintedMakesTheCheckPass() throws IOException {
        Path file = Files.writeString(folder.resolve("firestore.indexes.json"), "{\"indexes\": []}");
        Run missing = record(List.of("--indexes", file), "0", "runQuery");
        assertThat(missing.exit()).as(missing.err()).isEqualTo(1);
        assertThat(missing.out()).contains("Production would refuse: posts order by a, b");

        Files.writeString(
                file, "{\"indexes\": [" + missing.out().substring(missing.out().indexOf('{')) + "]}");
        assertThat(record(List.of("--indexes", file), "0", "runQuery").exit()).isZero();
        assertThat(record(List.of("--indexes", file), "3", "runQuery")).satisfies(failed -> {
            assertThat(failed.exit()).isEqualTo(1);
            assertThat(failed.err()).contains("exit code 3");
        });
    }

    @Test
    void whatCouldNotBeCheckedIsNoSuccess() throws IOException {
        Path file = Files.writeString(folder.resolve("firestore.indexes.json"), "{\"indexes\": []}");

        assertThat(record(List.of("--indexes", file), "0").exit()).isEqualTo(2);
        Run unread = record(List.of("--indexes", file, "--format", "json"), "0", "executePipeline");
        assertThat(unread.exit()).isEqualTo(2);
        assertThat(unread.json().at("/unread/0").asText()).isEqualTo("a call of ExecutePipeline");
    }

    @Test
    void aModelKeepsItsCommentsAndGainsNothingTwice() throws IOException {
        Path model = Files.writeString(
                folder.resolve("app.firedraft.json"),
                "{\n// Ours.\n\"formatVersion\": 1, \"name\": \"App\", \"collections\": []}");
        assertThat(record(List.of("--out", model), "0").err()).contains("exists");

        assertThat(record(List.of(model, "--out", model), "0", "runQuery").out())
                .contains("No pattern covers posts order by a, b.");
        String once = Files.readString(model);
        assertThat(once).contains("// Ours.", "Query posts");
        assertThat(record(List.of(model, "--out", model), "0", "runQuery").out())
                .doesNotContain("No pattern covers");
        assertThat(model).hasContent(once);
    }

    @Test
    void aCallThatCannotWorkSaysWhy() {
        assertThat(record(List.of("--port", emulator.getAddress().getPort()), "0")
                        .err())
                .contains("Port " + emulator.getAddress().getPort() + " cannot be used");
        assertThat(Run.of("record", "--emulator", address(), "--", "no-such-program")
                        .err())
                .contains("no-such-program could not be started");
        assertThat(Run.of("record", "npm", "test").err()).contains("after --");
        greeting = "Welcome to our shop";
        assertThat(record(List.of(), "0").err()).contains("does not answer as a Firestore emulator does");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @DisabledOnOs(OS.WINDOWS)
    void aSignalOrADeadEmulatorEndsItAndKeepsWhatWasRecorded(boolean bySignal) throws Exception {
        Path model = folder.resolve("app.firedraft.json");
        Process process = new ProcessBuilder(Lists.concat(
                        SUITE.subList(0, 4),
                        List.of(
                                Firedraft.class.getName(),
                                "record",
                                "--emulator",
                                address(),
                                "--out",
                                model.toString())))
                .start();
        try {
            BufferedReader messages = process.errorReader(UTF_8);
            String relay = StringUtils.substringBetween(
                    messages.lines()
                            .filter(line -> line.startsWith("Recording at"))
                            .findFirst()
                            .orElseThrow(),
                    " at ",
                    ". ");
            Suite.send(relay, "runQuery");
            if (bySignal) {
                process.toHandle().destroy();
            } else {
                emulator.stop(0);
            }

            assertThat(String.join("\n", messages.lines().toList()))
                    .contains(bySignal ? "1 access pattern" : "The emulator has stopped");
            assertThat(process.waitFor()).isEqualTo(bySignal ? 0 : 2);
            assertThat(ModelFiles.readModel(model).patterns()).hasSize(1);
        } finally {
            process.destroyForcibly();
        }
    }
}
