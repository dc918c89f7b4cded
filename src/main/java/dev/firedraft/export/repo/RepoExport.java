package dev.firedraft.export.repo;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Merges generated rules and indexes into a Firebase project folder without losing what its owners wrote. */
public final class RepoExport {
    /**
     * The two ways in which an export may take something away.
     *
     * @param prune remove the index entries that the model does not need
     * @param force write even where that loses hand-written text
     */
    public record Options(boolean prune, boolean force) {
        public static final Options SAFE = new Options(false, false);
    }

    private RepoExport() {}

    public static ExportPlan plan(Path folder, Review review, Options options) throws FileProblem {
        Model model = review.model();
        IndexSet indexes = review.analysis().indexes().file();
        return plan(
                folder,
                model.database(),
                !model.listeningPatterns().isEmpty(),
                review.rules().text(),
                indexes,
                options);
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
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new FileProblem(folder.toString(), "This is a file, and an export needs a folder.");
        }
        ExportNotes notes = new ExportNotes();
        ConfigMerge.Result config = ConfigMerge.merge(folder, database, listens, notes);
        List<PlannedFile> files = List.of(
                RulesMerge.merge(RepoFile.read(folder, config.rules()), rulesText, notes),
                new IndexMerge(database.edition(), options.prune(), notes)
                        .merge(RepoFile.read(folder, config.indexes()), indexes),
                config.file());
        Set<Path> destinations = new HashSet<>();
        for (PlannedFile file : files) {
            if (!destinations.add(AtomicFiles.destination(file.path()))) {
                throw new FileProblem(
                        config.file().path().toString(),
                        "The rules and the indexes each need a file of their own, but " + file.name()
                                + " is used twice.");
            }
        }
        return new ExportPlan(
                folder, files, notes.warnings(), notes.kept(), notes.pruned(), notes.needsForce(), options.force());
    }
}
