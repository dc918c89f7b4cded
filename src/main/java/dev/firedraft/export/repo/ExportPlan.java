package dev.firedraft.export.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that an export would do. Making the plan writes nothing.
 *
 * @param files the rules file and the index file, where it writes them, and {@code firebase.json}; changed or not
 * @param warnings whole sentences
 * @param kept the index entries that the model does not need and that stay, each in a few words
 * @param pruned those that go
 * @param needsForce what the new texts lose of the user's own work, as whole sentences; listed with or without force
 */
public record ExportPlan(
        Path folder,
        List<PlannedFile> files,
        Optional<PlannedFile> rules,
        List<String> warnings,
        List<String> kept,
        List<String> pruned,
        List<String> needsForce,
        boolean force) {

    public List<PlannedFile> changed() {
        return files.stream().filter(PlannedFile::changes).toList();
    }

    /** Whether the folder differs from the model. Kept entries and the user's own rules are no drift. */
    public boolean drifts() {
        return !changed().isEmpty();
    }

    /** Whether {@link #apply} will refuse for want of force. */
    public boolean blocked() {
        return !force && !needsForce.isEmpty();
    }

    /** The unified diffs of all the files. */
    public String diff() {
        return changed().stream().map(PlannedFile::diff).collect(joining());
    }

    /** Writes the files that change. It writes none if it is blocked, or if any has changed since the plan was made. */
    public void apply() throws FileProblem {
        if (blocked()) {
            throw new FileProblem(folder.toString(), "Nothing was written. " + String.join(" ", needsForce));
        }
        for (PlannedFile file : files) {
            file.requireAsPlanned();
        }
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        changed().forEach(file -> contents.put(file.path(), file.newText().getBytes(UTF_8)));
        AtomicFiles.writeAll(contents);
    }
}
