package dev.firedraft.export.repo;

import static java.util.Objects.requireNonNull;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Database;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges generated rules and indexes into a Firebase project folder without losing what its owners wrote. */
public final class RepoExport {
    /**
     * The two ways in which an export may take something away.
     *
     * @param prune remove the index entries that the model does not need
     * @param force write even where that loses hand-written text
     * @param parts what it writes
     */
    public record Options(boolean prune, boolean force, Set<Part> parts) {
        public static final Options SAFE = new Options(false, false, Part.ALL);
    }

    private RepoExport() {}

    public static ExportPlan plan(Path folder, Review review, Options options) throws FileProblem {
        Model model = review.model();
        IndexSet indexes = review.analysis().indexes().file();
        KeptRules kept = model.keptRules();
        return plan(
                folder,
                model.database(),
                !model.listeningPatterns().isEmpty(),
                kept == null ? review.rules().text() : "",
                indexes,
                options,
                kept);
    }

    /**
     * Works out the export of one database; the folder need not exist.
     *
     * @param listens whether the model needs real-time updates
     * @param rulesText a whole rules file, its generated part between {@link RulesMarkers}
     */
    static ExportPlan plan(
            Path folder, Database database, boolean listens, String rulesText, IndexSet indexes, Options options)
            throws FileProblem {
        return plan(folder, database, listens, rulesText, indexes, options, null);
    }

    /** @param kept the team's own rules, which are never written, whatever {@code firebase.json} calls them */
    private static ExportPlan plan(
            Path folder,
            Database database,
            boolean listens,
            String rulesText,
            IndexSet indexes,
            Options options,
            @Nullable KeptRules kept)
            throws FileProblem {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new FileProblem(folder.toString(), "This is a file, and an export needs a folder.");
        }
        ExportNotes notes = new ExportNotes();
        Path keptFile = kept == null ? null : kept.file();
        Path inFolder =
                keptFile != null && keptFile.startsWith(folder.toAbsolutePath().normalize())
                        ? folder.toAbsolutePath().normalize().relativize(keptFile)
                        : null;
        boolean writesRules = kept == null && options.parts().contains(Part.RULES);
        boolean writesIndexes = options.parts().contains(Part.INDEXES);
        ConfigMerge.Result config = ConfigMerge.merge(
                folder, database, listens, new ConfigMerge.Names(writesRules, inFolder, writesIndexes), notes);
        if (kept != null
                && !Objects.equals(
                        config.rules() == null ? null : config.rules().normalize(),
                        inFolder == null ? Path.of("") : inFolder)) {
            notes.warn(
                    "The model's rules are in " + kept.path()
                            + ", and firebase.json does not name that file for this database. Firedraft writes no rules for it.");
        }
        PlannedFile rules = writesRules
                ? RulesMerge.merge(RepoFile.read(folder, requireNonNull(config.rules())), rulesText, notes)
                : null;
        PlannedFile indexFile = writesIndexes
                ? new IndexMerge(database.edition(), options.prune(), notes)
                        .merge(RepoFile.read(folder, requireNonNull(config.indexes())), indexes)
                : null;
        List<PlannedFile> files = Stream.of(rules, indexFile, config.file())
                .filter(Objects::nonNull)
                .toList();
        Set<Path> destinations = new HashSet<>();
        if (keptFile != null) {
            destinations.add(AtomicFiles.destination(keptFile));
        }
        for (PlannedFile file : files) {
            if (!destinations.add(AtomicFiles.destination(file.path()))) {
                throw new FileProblem(
                        config.file().path().toString(),
                        "The rules and the indexes each need a file of their own, but " + file.name()
                                + " is used twice.");
            }
        }
        return new ExportPlan(
                folder,
                files,
                Optional.ofNullable(rules),
                notes.warnings(),
                notes.kept(),
                notes.pruned(),
                notes.needsForce(),
                options.force());
    }
}
