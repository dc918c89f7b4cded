package dev.firedraft.export.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.model.Database;
import dev.firedraft.review.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A project folder for a test to fill, export into and look at. */
record Repo(Path folder) {
    static final RepoExport.Options PRUNE = new RepoExport.Options(true, false, Part.ALL);
    static final RepoExport.Options FORCE = new RepoExport.Options(false, true, Part.ALL);
    static final String RULES = rules("posts");

    /** A generated rules file that opens one collection. */
    static String rules(String collection) {
        return "rules_version = '2';\nservice cloud.firestore {\n  match /databases/{database}/documents {\n"
                + RulesMarkers.wrap("    match /" + collection + "/{id} {\n      allow read: if true;\n    }\n")
                + "  }\n}\n";
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    ExportPlan plan(String rules, RepoExport.Options options) throws FileProblem {
        return RepoExport.plan(folder, Database.DEFAULT, false, rules, IndexSet.EMPTY, options);
    }

    ExportPlan plan(IndexSet indexes, RepoExport.Options options) throws FileProblem {
        return RepoExport.plan(folder, Database.DEFAULT, false, RULES, indexes, options);
    }

    ExportPlan plan(Database database) throws FileProblem {
        return RepoExport.plan(folder, database, false, RULES, IndexSet.EMPTY, RepoExport.Options.SAFE);
    }
}
