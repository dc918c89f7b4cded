package dev.firedraft.importer.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Model;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Rules for tests, and the models that they give. */
public final class Repos {
    /** Names a folder of Firebase project folders from elsewhere, which the tests then try too. */
    static final String OUTSIDE = "firedraft.repos";

    private Repos() {}

    static String text(String resource) {
        try (InputStream in = Repos.class.getResourceAsStream(resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Model guarded() throws FileProblem {
        return ModelFiles.parse("guarded", text("guarded.firedraft.json").getBytes(UTF_8))
                .model();
    }

    static Model everyKey() {
        return Models.resource("dev/firedraft/importer/repo/every-key");
    }

    static Model delivery() throws FileProblem {
        return ModelFiles.readModel(Path.of("sample-models/delivery.firedraft.json"));
    }

    static String wrapped(String body) {
        return "rules_version = '2';\nservice cloud.firestore {\nmatch /databases/{database}/documents {\n" + body
                + "\n}}";
    }

    static Imported imported(String rules) throws FileProblem {
        return RepoImport.of(RulesFiles.parse("firestore.rules", rules), Model.named("Test"));
    }

    /** The model as its saved file gives it back. */
    static Model saved(Imported imported) throws FileProblem {
        return ModelFiles.parse("saved", ModelFiles.text(imported.model()).getBytes(UTF_8))
                .model();
    }

    public static List<Path> outside() throws IOException {
        String folder = System.getProperty(OUTSIDE);
        if (folder == null) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(Path.of(folder))) {
            return all.filter(Files::isDirectory).sorted().toList();
        }
    }
}
