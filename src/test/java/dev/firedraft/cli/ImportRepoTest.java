package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.repo.IndexPatterns;
import dev.firedraft.importer.repo.Repos;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ImportRepoTest {
    private static final String RULES =
            "rules_version = '2';\nservice cloud.firestore { match /databases/{d}/documents {\n"
                    + "match /cars/{id} { allow read: if request.auth.uid == resource.data.driver; } } }";
    private static final String INDEXES = """
            { // Comments and the legacy form, as older projects have them.
              "indexes": [
                {"collectionId": "cars", "fields": [{"fieldPath": "driver", "mode": "ASCENDING"}, {"fieldPath": "boughtAt", "mode": "DESCENDING"}]},
                {"collectionGroup": "trips", "queryScope": "COLLECTION_GROUP", "density": "SPARSE_ALL", "fields": [
                  {"fieldPath": "stops", "arrayConfig": "CONTAINS"}, {"fieldPath": "`7`.km", "order": "ASCENDING"}, {"fieldPath": "__name__", "order": "DESCENDING"}]},
                {"collectionGroup": "cars", "queryScope": "COLLECTION", "fields": [
                  {"fieldPath": "make", "order": "ASCENDING"}, {"fieldPath": "looks", "vectorConfig": {"dimension": 8, "flat": {}}}]}],
              "fieldOverrides": [{"collectionGroup": "trips", "fieldPath": "until", "ttl": true, "indexes": []}]
            }""";

    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> indexesSurviveImportAndExportAndBecomingPatterns() throws IOException {
        Files.writeString(folder.resolve("firestore.rules"), RULES);
        Files.writeString(folder.resolve("firestore.indexes.json"), INDEXES);
        return Stream.concat(Stream.of(folder), Repos.outside().stream())
                .map(repo -> DynamicTest.dynamicTest(repo.toString(), () -> {
                    Path out = Files.createTempDirectory(folder, "out");
                    Path file = out.resolve("m.firedraft.json");
                    assertThat(Run.of("import", "repo", repo, "--out", file).exit())
                            .isZero();
                    Run export = Run.of("export", file, "--out", out);
                    assertThat(export.exit()).as(export.err()).isZero();
                    IndexSet original = IndexFiles.read(repo.resolve("firestore.indexes.json"));
                    IndexSet exported = IndexFiles.read(out.resolve("firestore.indexes.json"));
                    assertThat(exported.indexes()).hasSameElementsAs(original.indexes());
                    assertThat(exported.overrides()).hasSameElementsAs(original.overrides());

                    Model imported = ModelFiles.read(file).model();
                    Model model = imported;
                    for (CompositeIndex index : original.indexes()) {
                        model = IndexPatterns.add(model, index).model();
                    }
                    IndexPlan plan = Analysis.of(model, "").indexes();
                    assertThat(Lists.map(plan.file().indexes(), CompositeIndex::withoutImpliedName))
                            .hasSameElementsAs(Lists.map(original.indexes(), CompositeIndex::withoutImpliedName));
                    assertThat(plan.file().overrides()).hasSameElementsAs(original.overrides());
                    assertThat(plan.composites())
                            .allMatch(composite -> !composite.neededBy().isEmpty());
                    assertThat(RulesGenerator.generate(model).text())
                            .isEqualTo(RulesGenerator.generate(imported).text());
                }));
    }

    @Test
    void oneOfSeveralDatabasesIsChosenById() throws Exception {
        Files.writeString(folder.resolve("firebase.json"), """
                {"firestore": [{"database": "fleet", "location": "eur3", "rules": "a.rules", "indexes": "a.json"}, {"database": "logs", "rules": "missing.rules"}]}""");
        Files.writeString(folder.resolve("a.rules"), "\uFEFF" + RULES.replace("\n", "\r\n"));
        Files.writeString(folder.resolve("a.json"), INDEXES);
        Path file = folder.resolve("m.firedraft.json");
        assertThat(Run.of("import", "repo", folder, "--out", file).err()).contains("Choose one of fleet, logs");
        assertThat(Run.of("import", "repo", folder, "--out", file, "--database", "logs")
                        .err())
                .contains("missing.rules");
        assertThat(file).doesNotExist();

        Run run = Run.of("import", "repo", folder, "--out", file, "--database", "fleet", "--format", "json");
        assertThat(run.json().get("collections").toString()).isEqualTo("[\"cars/{id}\",\"trips/{tripId}\"]");
        Model model = ModelFiles.read(file).model();
        assertThat(model.database())
                .isEqualTo(Database.DEFAULT
                        .withId("fleet")
                        .withEdition(Edition.STANDARD)
                        .withLocation("eur3"));
        assertThat(model.collections().stream()
                        .flatMap(collection -> collection.fields().stream())
                        .map(field -> field.name() + " " + Words.of(field.type())))
                .containsExactly(
                        "driver string",
                        "boughtAt timestamp",
                        "make string",
                        "looks vector",
                        "stops array",
                        "7 map",
                        "until timestamp");
    }

    @Test
    void aFolderWithNothingToImportIsUnusable() {
        Run run = Run.of("import", "repo", folder, "--out", folder.resolve("m.firedraft.json"));
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("no Firestore rules and no index file");
    }
}
