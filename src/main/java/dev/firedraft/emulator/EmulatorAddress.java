package dev.firedraft.emulator;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an emulator listens. An IPv6 host is kept without its brackets. */
public record EmulatorAddress(String host, int port) {
    /** Where the Firebase CLI starts it. */
    public static final EmulatorAddress DEFAULT = loopback(8080);

    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[[^\\]]*]|[^:]*):([^:]*)");
    private static final int LAST_PORT = 65_535;

    static EmulatorAddress loopback(int port) {
        return new EmulatorAddress("127.0.0.1", port);
    }

    /** Reads {@code HOST:PORT}, also with the {@code http://} that the emulator prints before it. */
    public static EmulatorAddress parse(String text) throws EmulatorException {
        Matcher parts = HOST_AND_PORT.matcher(text.strip().replaceFirst("^http://(.*?)/?$", "$1"));
        if (!parts.matches()) {
            throw unusable(text, "it is not a host and a port");
        }
        String host = parts.group(1);
        int port = parts.group(2).matches("[0-9]{1,5}") ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > LAST_PORT) {
            throw unusable(text, "the port must be a number from 1 to " + LAST_PORT);
        }
        if (!isHost(host)) {
            throw unusable(text, host.isEmpty() ? "the host is missing" : host + " is not a host name or IP address");
        }
        return new EmulatorAddress(host.replaceAll("[\\[\\]]", ""), port);
    }

    private static boolean isHost(String host) {
        try {
            return host.equals(new URI("http://" + host).getHost());
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static EmulatorException unusable(String text, String why) {
        return new EmulatorException("\"" + text + "\" is not an emulator's address: " + why
                + ". Write HOST:PORT, such as " + DEFAULT + ".");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
