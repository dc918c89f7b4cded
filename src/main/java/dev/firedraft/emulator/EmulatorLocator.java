package dev.firedraft.emulator;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the emulator's jar where Google's tools put it, looking in the given places only.
 *
 * @param root the file system's root
 * @param java the major version of the Java that will run the jar
 */
public record EmulatorLocator(Environment environment, Path home, Path root, int java) {
    public static final String JAR_VARIABLE = "FIREDRAFT_EMULATOR_JAR";
    public static final String HOW_TO_GET = "Get it with `firebase setup:emulators:firestore` or"
            + " `gcloud components install cloud-firestore-emulator`, or set " + JAR_VARIABLE + " to its jar.";

    private static final Pattern CACHED_JAR =
            Pattern.compile("cloud-firestore-emulator-v(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})\\.jar");
    private static final String JAR_IN_SDK = "platform/cloud-firestore-emulator/cloud-firestore-emulator.jar";
    /** Debian, Red Hat, Arch, Snap, and Homebrew on both kinds of Mac. */
    private static final List<String> SYSTEM_SDKS = List.of(
            "usr/lib/google-cloud-sdk",
            "usr/lib64/google-cloud-sdk",
            "usr/share/google-cloud-sdk",
            "opt/google-cloud-sdk",
            "opt/google-cloud-cli",
            "snap/google-cloud-cli/current",
            "opt/homebrew/share/google-cloud-sdk",
            "usr/local/share/google-cloud-sdk");

    /** The variables of a process; null for one that is not set. */
    @FunctionalInterface
    public interface Environment {
        @Nullable
        String get(String name);
    }

    public static EmulatorLocator ofThisMachine() {
        return new EmulatorLocator(
                System::getenv,
                Path.of(System.getProperty("user.home")),
                Path.of("/"),
                Runtime.version().feature());
    }

    /**
     * The jar that the setting names, else the one in {@value #JAR_VARIABLE}, the Firebase CLI's cache or a Cloud SDK.
     * A jar that is named but missing is an error, so that another version never runs in its place.
     */
    public Path locate(@Nullable Path setting) throws EmulatorException {
        return find(setting)
                .orElseThrow(() -> new EmulatorException("Google's Firestore emulator was not found. " + HOW_TO_GET));
    }

    /** As {@link #locate}, but empty where none is named and none is installed. */
    public Optional<Path> find(@Nullable Path setting) throws EmulatorException {
        if (setting != null) {
            return Optional.of(named(setting.toString(), "The emulator setting"));
        }
        Optional<String> variable = variable(JAR_VARIABLE);
        if (variable.isPresent()) {
            return Optional.of(named(variable.get(), JAR_VARIABLE));
        }
        List<Path> cached = cachedJars();
        return Stream.concat(
                        cached.stream().filter(jar -> EmulatorRelease.runsOn(version(jar), java)),
                        sdks().map(sdk -> sdk.resolve(JAR_IN_SDK)))
                .filter(Files::isRegularFile)
                .findFirst()
                // Google asks for a newer Java for these; if one does fail, the message at its start says so.
                .or(() -> cached.stream().findFirst());
    }

    /** The folder in which the Firebase CLI keeps emulators; it may not exist yet. */
    public Path firebaseCache() {
        return folder("FIREBASE_EMULATORS_PATH").orElse(home.resolve(".cache/firebase/emulators"));
    }

    private static Path named(String jar, String by) throws EmulatorException {
        return path(jar)
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new EmulatorException(
                        by + " names " + jar + ", which is not a file. Point it at the emulator's jar, or remove it."));
    }

    /** Newest first. */
    private List<Path> cachedJars() {
        return Stream.ofNullable(firebaseCache().toFile().listFiles(File::isFile))
                .flatMap(Stream::of)
                .filter(file -> CACHED_JAR.matcher(file.getName()).matches())
                .map(File::toPath)
                .sorted(Comparator.comparing(EmulatorLocator::version, (a, b) -> Arrays.compare(b, a)))
                .toList();
    }

    private static int[] version(Path jar) {
        MatchResult name = CACHED_JAR
                .matcher(jar.getFileName().toString())
                .results()
                .findFirst()
                .orElseThrow();
        return IntStream.rangeClosed(1, 3)
                .map(part -> Integer.parseInt(name.group(part)))
                .toArray();
    }

    private Stream<Path> sdks() {
        List<Path> sdks = new ArrayList<>(folder("CLOUDSDK_ROOT_DIR").stream().toList());
        for (String folder : variable("PATH").orElse("").split(File.pathSeparator, -1)) {
            path(folder).flatMap(bin -> sdkOf(bin.resolve("gcloud"))).ifPresent(sdks::add);
        }
        sdks.add(home.resolve("google-cloud-sdk"));
        for (String name : List.of("LOCALAPPDATA", "ProgramFiles(x86)", "ProgramFiles")) {
            folder(name).ifPresent(folder -> sdks.add(folder.resolve("Google/Cloud SDK/google-cloud-sdk")));
        }
        return Stream.concat(sdks.stream(), SYSTEM_SDKS.stream().map(root::resolve));
    }

    /** The command is in the SDK's {@code bin}, and what is on the PATH is often a link to it. */
    private static Optional<Path> sdkOf(Path gcloud) {
        try {
            return Optional.of(gcloud.toRealPath().resolve("../..").normalize());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Optional<Path> folder(String name) {
        return variable(name).flatMap(EmulatorLocator::path);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    private static Optional<Path> path(String text) {
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
