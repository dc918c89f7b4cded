package dev.firedraft.emulator;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.firestore.FirestoreException;
import io.grpc.Status;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Waits for calls to an emulator, and tells a refusal from an emulator that has gone. */
public record Calls(EmulatorAddress address) {
    /** The emulator, or the client before it, would not carry a call out. */
    public static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;
        private static final Pattern SEGMENT = Pattern.compile("segments \\{ simple: \"([^\"]*)\" } ");
        private static final Pattern PATH = Pattern.compile("path_value \\{ ((?:" + SEGMENT + ")+)} ");
        private static final Pattern BETWEEN_RULES = Pattern.compile("(?<=@ L\\d{1,6}), ");

        private final Status.Code code;

        Refused(Status.Code code, @Nullable String reason) {
            super(requireNonNullElse(reason, code.name()).strip(), null, false, false);
            this.code = code;
        }

        public boolean byRules() {
            return code == Status.Code.PERMISSION_DENIED;
        }

        public boolean isUnsupported() {
            return code == Status.Code.UNIMPLEMENTED;
        }

        /** The emulator's words on one line. It repeats itself for each id of a query, and spells a path as a message. */
        public String reason() {
            String line = PATH.matcher(String.valueOf(getMessage()).replaceAll("\\s+", " "))
                    .replaceAll(path -> Matcher.quoteReplacement(
                            SEGMENT.matcher(path.group(1)).replaceAll("/$1")));
            return Stream.of(BETWEEN_RULES.split(line)).distinct().collect(Collectors.joining(", "));
        }
    }

    public <T> T await(Supplier<? extends Future<T>> call) throws Refused, EmulatorException, InterruptedException {
        // A call that has already finished would not notice the interruption.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        try {
            return call.get().get();
        } catch (ExecutionException | IllegalArgumentException | IllegalStateException | FirestoreException failure) {
            Status status = statusOf(failure);
            switch (status.getCode()) {
                case UNAVAILABLE, CANCELLED ->
                    throw new EmulatorException("The emulator at " + address + " no longer answers.", failure);
                case DEADLINE_EXCEEDED ->
                    throw new EmulatorException(
                            "The emulator at " + address + " took too long over one request.", failure);
                default -> throw new Refused(status.getCode(), status.getDescription());
            }
        }
    }

    private static Status statusOf(Throwable failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            // A read inside a transaction has been through here already.
            if (cause instanceof Refused inner) {
                return Status.fromCode(inner.code).withDescription(inner.reason());
            }
            if (cause instanceof EmulatorException) {
                return Status.UNAVAILABLE;
            }
            Status status = cause instanceof FirestoreException own ? own.getStatus() : Status.fromThrowable(cause);
            if (status != null && status.getCode() != Status.Code.UNKNOWN) {
                return status;
            }
            root = cause;
        }
        return Status.UNKNOWN.withDescription(root.getMessage());
    }
}
