package dev.firedraft.ui.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.KeptRulesFiles;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.Digest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A model file as it is now.
 *
 * @param loaded null where it is missing or cannot be read
 * @param problem why it cannot be read; empty where it can, or is missing
 */
public record OnDisk(
        Path file, String digest, String text, @Nullable LoadedModel loaded, String problem) {
    /** Stands for the digest of a file that does not exist. */
    public static final String MISSING = "";

    public static OnDisk read(Path file) {
        try {
            return InputFiles.readIfPresent(file)
                    .map(content -> parse(file, content))
                    .orElse(new OnDisk(file, MISSING, "", null, ""));
        } catch (FileProblem unreadable) {
            String problem = String.valueOf(unreadable.getMessage());
            return new OnDisk(file, problem, "", null, problem);
        }
    }

    private static OnDisk parse(Path file, byte[] content) {
        String text = new String(content, UTF_8);
        try {
            LoadedModel loaded = ModelFiles.parse(String.valueOf(file.getFileName()), content);
            return new OnDisk(
                    file,
                    loaded.digest(),
                    text,
                    new LoadedModel(KeptRulesFiles.current(loaded.model(), file), loaded.comments(), loaded.digest()),
                    "");
        } catch (FileProblem broken) {
            return new OnDisk(file, Digest.of(content), text, null, String.valueOf(broken.getMessage()));
        }
    }

    public String name() {
        return String.valueOf(file.getFileName());
    }

    public boolean isMissing() {
        return digest.equals(MISSING);
    }

    /** What saving a model would do to the file. */
    public String differenceTo(Model model, Comments comments) {
        return isMissing() ? "" : new PlannedFile(file, name(), text, ModelFiles.text(model, comments)).diff();
    }

    /** How it stands to the model in the window, given that it is not the version that was read. */
    public String describeChange() {
        if (isMissing()) {
            return name() + " has been deleted or moved.";
        }
        return loaded == null
                ? "The file has changed on disk and cannot be read. " + problem
                : name() + " has changed on disk since it was read.";
    }
}
