package dev.firedraft.importer.repo;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.export.repo.FirebaseConfig;
import dev.firedraft.export.repo.FirebaseConfig.Entry;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.files.model.KeptRulesFiles;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.support.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a Firebase project folder: {@code firebase.json}, and the rules and the index file of one database. */
public final class RepoImport {
    private static final RulesFile NO_RULES = new RulesFile(FirebaseConfig.DEFAULT_RULES, 2, List.of());

    private RepoImport() {}

    /** The ids of the databases that a folder configures; the default one where it names none. */
    public static List<String> databases(Path folder) throws FileProblem {
        return Lists.distinct(Lists.flatMap(entries(folder), Entry::databases));
    }

    /** With no id, imports the only database, or else the default one. */
    public static Imported of(Path folder, @Nullable String databaseId) throws FileProblem {
        return of(folder, databaseId, false);
    }

    /** The same, with the repo's rules as the model's {@code rulesFile} and no grants. */
    public static Imported keepingRules(Path folder, @Nullable String databaseId) throws FileProblem {
        return of(folder, databaseId, true);
    }

    private static Imported of(Path folder, @Nullable String databaseId, boolean keepsRules) throws FileProblem {
        List<String> ids = databases(folder);
        String id = databaseId != null ? databaseId : ids.size() == 1 ? ids.get(0) : Database.DEFAULT.id();
        Entry entry = Lists.first(entries(folder), one -> one.databases().contains(id))
                .orElseThrow(() -> new FileProblem(
                        folder.toString(),
                        "It does not configure the database " + id + ". "
                                + (ids.isEmpty()
                                        ? "Define its targets in .firebaserc."
                                        : "Choose one of " + String.join(", ", ids) + " with --database.")));
        Path rulesFile = entry.rules();
        Path indexFile = entry.indexes();
        if (rulesFile == null && indexFile == null) {
            throw new FileProblem(
                    folder.toString(),
                    "It has no Firestore rules and no index file. Choose the folder that holds firebase.json, firestore.rules or firestore.indexes.json.");
        }
        Path name = folder.toAbsolutePath().normalize().getFileName();
        Model start = Model.named(name == null ? "Imported" : name.toString())
                .withDatabase(Database.DEFAULT
                        .withId(id)
                        .withEdition(requireNonNullElse(entry.edition(), Database.DEFAULT.edition()))
                        .withLocation(requireNonNullElse(entry.location(), Database.DEFAULT.location())))
                .withKeptIndexes(indexFile == null ? IndexSet.EMPTY : IndexFiles.read(folder.resolve(indexFile)));
        Model partial = start.withAssumptions(start.assumptions().withAllPatterns(false));
        Imported imported;
        if (rulesFile == null) {
            imported = of(NO_RULES, partial)
                    .withFirstNote(
                            "There is no rules file, so the model lets only servers in, whatever rules are live.");
        } else if (keepsRules) {
            imported = KeptImport.of(
                    RulesFiles.read(folder.resolve(rulesFile)),
                    partial,
                    KeptRulesFiles.read(folder.resolve(rulesFile), folder));
        } else {
            imported = of(RulesFiles.read(folder.resolve(rulesFile)), partial);
        }
        List<String> others = Lists.filter(ids, other -> !other.equals(id));
        return others.isEmpty()
                ? imported
                : imported.withFirstNote("This is the database " + id + ". The folder also configures "
                        + String.join(", ", others) + ". Import each into a model of its own, with --database.");
    }

    static Imported of(RulesFile file, Model start) throws FileProblem {
        RuleStatements rules = RuleStatements.of(file, start.database().id());
        FoundPaths paths = new FoundPaths(rules, start.keptIndexes());
        Translation.Result result = Translation.of(rules, paths.paths(), start);
        return new Imported(result.model(), RepoNotes.of(rules, result, paths), result.assumedTypes());
    }

    private static List<Entry> entries(Path folder) throws FileProblem {
        if (!Files.isDirectory(folder)) {
            throw new FileProblem(
                    folder.toString(),
                    Files.exists(folder)
                            ? "This is a file. Give the folder of the Firebase project."
                            : "There is no such folder.");
        }
        List<Entry> entries = FirebaseConfig.read(folder).entries();
        Path rules = ifPresent(folder, FirebaseConfig.DEFAULT_RULES);
        Path indexes = ifPresent(folder, FirebaseConfig.DEFAULT_INDEXES);
        Entry usual = new Entry(List.of(Database.DEFAULT.id()), null, rules, indexes, null, null, null, List.of());
        return entries.isEmpty() ? List.of(usual) : entries;
    }

    private static @Nullable Path ifPresent(Path folder, String name) {
        return Files.exists(folder.resolve(name)) ? Path.of(name) : null;
    }
}
