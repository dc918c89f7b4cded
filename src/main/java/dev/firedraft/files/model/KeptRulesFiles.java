package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.RulesText;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds and reads a model's {@code rulesFile}. One that cannot be read is a finding, and the model still opens. */
public final class KeptRulesFiles {
    private KeptRulesFiles() {}

    /** The file as it is now, named as from a folder. */
    public static KeptRules read(Path file, Path folder) {
        return read(relative(file, folder), file.toAbsolutePath().normalize());
    }

    /** With its rules as they are now, named as from its file if it has one. */
    public static Model current(Model model, @Nullable Path modelFile) {
        KeptRules rules = model.keptRules();
        Path file = rules == null ? null : rules.file();
        if (rules == null || file == null) {
            return modelFile == null ? model : loaded(model, modelFile);
        }
        Model reread = model.withKeptRules(read(rules.path(), file));
        return modelFile == null ? reread : savedAt(reread, modelFile);
    }

    /** For a model that was read from this file. */
    static Model loaded(Model model, Path modelFile) {
        KeptRules named = model.keptRules();
        if (named == null) {
            return model;
        }
        try {
            return model.withKeptRules(
                    read(named.path(), folderOf(modelFile).resolve(named.path()).normalize()));
        } catch (InvalidPathException invalid) {
            return model.withKeptRules(new KeptRules(named.path(), null, "", "That is not a path."));
        }
    }

    /** For a model that is to be written to this file, so that it still names the same rules. */
    static Model savedAt(Model model, Path modelFile) {
        KeptRules rules = model.keptRules();
        Path file = rules == null ? null : rules.file();
        Path folder = folderOf(modelFile);
        return rules == null
                        || file == null
                        || folder.resolve(rules.path()).normalize().equals(file)
                ? model
                : model.withKeptRules(new KeptRules(relative(file, folder), file, rules.text(), rules.problem()));
    }

    private static KeptRules read(String path, Path file) {
        try {
            return new KeptRules(path, file, RulesText.read(file), "");
        } catch (FileProblem problem) {
            return new KeptRules(path, file, "", problem.reason());
        }
    }

    private static Path folderOf(Path modelFile) {
        return modelFile.toAbsolutePath().normalize().resolveSibling("");
    }

    private static String relative(Path file, Path folder) {
        Path from = folder.toAbsolutePath().normalize();
        Path to = file.toAbsolutePath().normalize();
        return FilenameUtils.separatorsToUnix(
                (Objects.equals(from.getRoot(), to.getRoot()) ? from.relativize(to) : to).toString());
    }
}
