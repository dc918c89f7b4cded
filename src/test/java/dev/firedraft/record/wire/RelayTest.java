package dev.firedraft.record.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.EmulatorAddress;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\0\0\0\0\0\0",
                "POST /v1/projects/p/databases/d/documents:commit HTTP/1.1\r\nContent-Length: 9\r\n\r\n"
            })
    void whatItCannotReadPassesUnchangedAndIsReported(String start) throws Exception {
        byte[] noise = new byte[20 << 20];
        new Random(1).nextBytes(noise);
        byte[] sent = ArrayUtils.addAll(start.getBytes(UTF_8), noise);
        List<Observed> observed = new CopyOnWriteArrayList<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try (ServerSocket echo = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
                Relay relay = new Relay(new EmulatorAddress("127.0.0.1", echo.getLocalPort()), 0, observed::add);
                Socket app = new Socket("127.0.0.1", relay.address().port())) {
            threads.submit(() -> {
                try (Socket socket = echo.accept()) {
                    return socket.getInputStream().transferTo(socket.getOutputStream());
                }
            });
            threads.submit(() -> {
                app.getOutputStream().write(sent);
                app.shutdownOutput();
                return null;
            });
            assertThat(Arrays.mismatch(app.getInputStream().readAllBytes(), sent))
                    .isEqualTo(-1);
        } finally {
            threads.shutdownNow();
        }
        assertThat(observed).singleElement().isInstanceOf(Observed.Unread.class);
    }
}
