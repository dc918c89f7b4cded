package dev.firedraft.emulator;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** Fetches Google's emulator into the Firebase CLI's cache, where the CLI and {@link EmulatorLocator} find it. */
public record EmulatorDownload(URI folder, EmulatorRelease release, Path cache, Duration stall) {
    private static final URI GOOGLE = URI.create("https://storage.googleapis.com/firebase-preview-drop/emulator/");
    private static final Duration STALL = Duration.ofSeconds(60);
    private static final long POLL_MILLIS = 100;

    /** The release that suits the running Java. Nothing is contacted before {@link #fetch}. */
    public EmulatorDownload(EmulatorLocator locator) {
        this(GOOGLE, EmulatorRelease.forJava(Runtime.version().feature()), locator.firebaseCache(), STALL);
    }

    public URI source() {
        return folder.resolve(release.fileName());
    }

    /** What a user agrees to, in whole sentences. */
    public String offer() {
        return "Google's Firestore emulator is not installed. Firedraft can download version " + release.version()
                + " (" + Math.round(release.bytes() / 1e6) + " MB) from " + source().getHost()
                + ", check its SHA-256, and keep it in " + cache + ", where the Firebase CLI finds it too.";
    }

    public Path target() {
        return cache.resolve(release.fileName());
    }

    /**
     * Returns the jar, or nothing if cancelled. The cache only ever gains a whole jar with the right checksum, and one
     * that is there already is not fetched again.
     *
     * @param progress is told the share that has arrived, from 0 to 1, on the calling thread
     * @param cancelled is asked ten times a second
     */
    public Optional<Path> fetch(DoubleConsumer progress, BooleanSupplier cancelled) throws EmulatorException {
        try {
            if (!isWhole(target())) {
                Path part = Files.createTempFile(Files.createDirectories(cache), "download", ".part");
                try {
                    if (!receive(part, progress, cancelled)) {
                        return Optional.empty();
                    }
                    if (!isWhole(part)) {
                        throw failed("what arrived does not have the SHA-256 of Google's jar, and was discarded");
                    }
                    Files.move(part, target(), StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    Files.deleteIfExists(part);
                }
            }
        } catch (IOException e) {
            throw new EmulatorException("The emulator could not be saved in " + cache + ": " + describe(e) + ".", e);
        }
        progress.accept(1);
        return Optional.of(target());
    }

    private boolean receive(Path part, DoubleConsumer progress, BooleanSupplier cancelled)
            throws EmulatorException, IOException {
        CompletableFuture<HttpResponse<Path>> reply = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build()
                // Without CREATE, a reply that starts after a cancellation cannot bring the deleted file back.
                .sendAsync(
                        HttpRequest.newBuilder(source()).build(),
                        HttpResponse.BodyHandlers.ofFile(part, StandardOpenOption.WRITE));
        try {
            long received = 0;
            long lastGrowth = System.nanoTime();
            while (!cancelled.getAsBoolean()) {
                if (isDone(reply)) {
                    return true;
                }
                long size = Files.size(part);
                if (size > release.bytes()) {
                    throw failed("more arrived than the " + release.bytes() + " bytes of Google's jar");
                }
                if (size > received) {
                    received = size;
                    lastGrowth = System.nanoTime();
                    progress.accept((double) size / release.bytes());
                } else if (System.nanoTime() - lastGrowth > stall.toNanos()) {
                    throw failed("nothing arrived for " + stall.toSeconds() + " s");
                }
            }
            return false;
        } finally {
            reply.cancel(true);
        }
    }

    private boolean isDone(Future<HttpResponse<Path>> reply) throws EmulatorException {
        try {
            int status = reply.get(POLL_MILLIS, TimeUnit.MILLISECONDS).statusCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw failed("the server answered HTTP " + status);
            }
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw failed(
                    e.getCause() instanceof ConnectException
                            ? "the server cannot be reached"
                            : "the transfer broke off (" + describe(requireNonNullElse(e.getCause(), e)) + ")");
        } catch (InterruptedException e) {
            throw EmulatorException.interrupted(e);
        }
    }

    private boolean isWhole(Path jar) throws IOException {
        return Files.isRegularFile(jar)
                && MoreFiles.asByteSource(jar).hash(Hashing.sha256()).toString().equals(release.sha256());
    }

    private static String describe(Throwable fault) {
        if (fault instanceof AccessDeniedException) {
            return "permission was denied";
        }
        return fault instanceof FileAlreadyExistsException
                ? fault.getMessage() + " is a file, not a folder"
                : requireNonNullElse(fault.getMessage(), "no reason was given");
    }

    private EmulatorException failed(String why) {
        return new EmulatorException("The emulator could not be downloaded from " + source() + ": " + why + ". "
                + EmulatorLocator.HOW_TO_GET);
    }
}
