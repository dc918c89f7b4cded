package dev.firedraft.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

/** A machine with no emulator, and a loopback server that offers three letters as its jar. */
public final class ServedJar implements AutoCloseable {
    /** "abc" and its SHA-256, the first example of FIPS 180. */
    static final EmulatorRelease RELEASE =
            new EmulatorRelease("1.19.8", 3, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    private final HttpServer server;
    private final EmulatorLocator locator;

    public ServedJar(Path home) throws IOException {
        locator = new EmulatorLocator(name -> null, home, home, 17);
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("abc".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    public EmulatorLocator locator() {
        return locator;
    }

    public EmulatorDownload download() {
        return new EmulatorDownload(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/"),
                RELEASE,
                locator.firebaseCache(),
                Duration.ofMinutes(1));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
