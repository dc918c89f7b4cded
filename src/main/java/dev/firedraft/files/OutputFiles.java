package dev.firedraft.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says whether writing to a path would lose somebody's work. */
public final class OutputFiles {
    private OutputFiles() {}

    /** An empty file, such as a script makes to reserve a name, holds none. */
    public static boolean holdsWork(Path file) {
        return Files.isRegularFile(file) && file.toFile().length() > 0;
    }

    /** As {@link #holdsWork}, but for a file whose lines show it to be an earlier result of the same command. */
    public static boolean holdsOtherWork(Path file, Predicate<Stream<String>> isEarlierResult) throws FileProblem {
        if (!holdsWork(file)) {
            return false;
        }
        try (BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            return !isEarlierResult.test(text.lines().map(line -> line.replace("\uFEFF", "")));
        } catch (IOException e) {
            throw FileProblem.reading(file, e);
        } catch (UncheckedIOException e) {
            throw FileProblem.reading(file, requireNonNull(e.getCause()));
        }
    }

    /** By whatever links or spelling. */
    public static boolean areSame(Path first, Path second) throws FileProblem {
        return AtomicFiles.destination(first).equals(AtomicFiles.destination(second));
    }
}
