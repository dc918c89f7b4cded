package dev.firedraft.export.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file of the folder, as it was when the export was planned.
 *
 * @param name its path in the folder, with forward slashes
 * @param text null where there is no such file
 */
public record RepoFile(Path path, String name, @Nullable String text) {
    public static RepoFile read(Path folder, Path relative) throws FileProblem {
        Path path = folder.resolve(relative);
        if (!FirebaseConfig.isInside(folder, relative)) {
            throw new FileProblem(
                    path.toString(), "This link leads outside the folder, and Firedraft stays inside it.");
        }
        return new RepoFile(path, relative.toString().replace(File.separatorChar, '/'), currentText(path));
    }

    /** Decodes strictly, so that the parts which an export keeps are written back byte for byte. */
    static @Nullable String currentText(Path path) throws FileProblem {
        Optional<byte[]> content = InputFiles.readIfPresent(path);
        return content.isEmpty() ? null : InputFiles.decode(path, content.get());
    }

    /** Its text, unless it is missing or holds nothing. */
    Optional<String> content() {
        return Optional.ofNullable(text)
                .filter(present -> !present.replace("\uFEFF", "").isBlank());
    }

    public PlannedFile becoming(String newText) {
        return new PlannedFile(path, name, text, newText);
    }
}
