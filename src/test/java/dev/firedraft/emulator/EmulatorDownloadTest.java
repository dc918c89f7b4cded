package dev.firedraft.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmulatorDownloadTest {
    private final List<Double> progress = new ArrayList<>();
    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;
    private Path cache;

    @TempDir
    private Path home;

    @BeforeEach
    void start() throws IOException {
        cache = locator().firebaseCache();
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private EmulatorLocator locator() {
        return new EmulatorLocator(name -> null, home, home, 17);
    }

    private EmulatorDownload serving(HttpHandler handler, Duration stall) {
        server.createContext("/emulator/cloud-firestore-emulator-v1.19.8.jar", handler);
        return new EmulatorDownload(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/emulator/"),
                ServedJar.RELEASE,
                cache,
                stall);
    }

    /** Sends the body, and then either ends the reply or leaves it hanging. */
    private EmulatorDownload serving(int status, String body, boolean ends) {
        return serving(
                exchange -> {
                    requests.incrementAndGet();
                    exchange.sendResponseHeaders(status, 0);
                    exchange.getResponseBody().write(body.getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    if (ends) {
                        exchange.close();
                    }
                },
                Duration.ofMinutes(1));
    }

    @Test
    void theLocatorFindsWhatWasDownloadedAndItIsFetchedOnce() throws EmulatorException {
        EmulatorDownload download = serving(200, "abc", true);

        Path jar = download.fetch(progress::add, () -> false).orElseThrow();

        assertThat(jar).hasContent("abc").isEqualTo(locator().locate(null));
        assertThat(cache.toFile().list()).hasSize(1);
        assertThat(progress).isSorted().endsWith(1.0);
        assertThat(download.fetch(progress::add, () -> false)).hasValue(jar);
        assertThat(requests).hasValue(1);
    }

    @Test
    void aDamagedJarIsReplaced() throws Exception {
        EmulatorDownload download = serving(200, "abc", true);
        Files.createDirectories(cache);
        Files.writeString(download.target(), "ab");

        assertThat(download.fetch(progress::add, () -> false).orElseThrow()).hasContent("abc");
    }

    @ParameterizedTest
    @CsvSource({
        "200, abd, true, does not have the SHA-256",
        "200, ab, true, does not have the SHA-256",
        "200, abcd, false, more arrived than the 3 bytes",
        "404, no, true, the server answered HTTP 404"
    })
    void aBadDownloadLeavesNothing(int status, String body, boolean ends, String why) {
        EmulatorDownload download = serving(status, body, ends);

        assertThatThrownBy(() -> download.fetch(progress::add, () -> false)).hasMessageContaining(why);
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void cancellingMidwayLeavesNothing() throws EmulatorException {
        assertThat(serving(200, "a", false).fetch(progress::add, () -> !progress.isEmpty()))
                .isEmpty();
        assertThat(progress).containsExactly(1.0 / 3);
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aSilentServerIsGivenUp() {
        EmulatorDownload download = serving(exchange -> {}, Duration.ofSeconds(1));

        assertThatThrownBy(() -> download.fetch(progress::add, () -> false))
                .hasMessageContaining("nothing arrived for 1 s");
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aCacheThatCannotBeWrittenIsNamed() throws IOException {
        cache = Files.createFile(home.resolve("taken"));
        EmulatorDownload download = serving(200, "abc", true);

        assertThatThrownBy(() -> download.fetch(progress::add, () -> false))
                .hasMessageContainingAll("could not be saved in " + cache, "is a file, not a folder");
    }

    @Test
    void theReleaseSuitsTheJava() {
        assertThat(EmulatorRelease.forJava(17).version()).isEqualTo("1.19.8");
        assertThat(EmulatorRelease.forJava(21).version()).isEqualTo("1.22.0");
    }
}
