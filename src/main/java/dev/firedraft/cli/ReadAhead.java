package dev.firedraft.cli;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads the model that a call seems to name while the parser is still being set up, which takes about as long. */
final class ReadAhead {
    private final Map<Path, CompletableFuture<Optional<Model>>> started = new HashMap<>();

    ReadAhead(String[] arguments) {
        // Only a plain file can be read twice.
        if (arguments.length > 1 && arguments[1].endsWith(ModelFiles.EXTENSION) && new File(arguments[1]).isFile()) {
            Path file = Path.of(arguments[1]);
            started.put(file, CompletableFuture.supplyAsync(() -> readQuietly(file)));
        }
    }

    /** A file that could not be read ahead is read again, so that its fault is told in the usual way. */
    Model model(Path file) throws FileProblem {
        CompletableFuture<Optional<Model>> reading = started.remove(file);
        Optional<Model> read = reading == null ? Optional.empty() : reading.join();
        return read.isPresent() ? read.get() : ModelFiles.readModel(file);
    }

    private static Optional<Model> readQuietly(Path file) {
        try {
            return Optional.of(ModelFiles.readModel(file));
        } catch (FileProblem toldLater) {
            return Optional.empty();
        }
    }
}
