package dev.firedraft.live;

import com.google.auth.oauth2.GoogleCredentials;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** All that the live path takes from the machine. Making one looks nothing up. */
public record LiveEnvironment(Map<String, String> variables, DefaultCredentials defaults, Sleeper sleeper) {
    /** Google's search for Application Default Credentials, which ends at a metadata server. */
    @FunctionalInterface
    public interface DefaultCredentials {
        GoogleCredentials find() throws IOException;
    }

    /** The clock by which retries and polls wait. */
    @FunctionalInterface
    public interface Sleeper {
        void sleep(Duration time) throws InterruptedException;
    }

    public static LiveEnvironment system() {
        return new LiveEnvironment(
                System.getenv(), GoogleCredentials::getApplicationDefault, time -> Thread.sleep(time.toMillis()));
    }

    /** These variables and nothing else of the machine: there are no default credentials. */
    public static LiveEnvironment isolated(Map<String, String> variables, Sleeper sleeper) {
        return new LiveEnvironment(
                Map.copyOf(variables),
                () -> {
                    throw new IOException("This environment has no default credentials.");
                },
                sleeper);
    }

    /** A blank variable counts as unset, which is how CI systems pass a missing secret. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** Leaves out the variables, which may hold a token. */
    @Override
    public String toString() {
        return "LiveEnvironment";
    }
}
