package dev.firedraft.export.repo;

import static dev.firedraft.export.repo.Repo.FORCE;
import static dev.firedraft.export.repo.Repo.PRUNE;
import static dev.firedraft.export.repo.RepoExport.Options.SAFE;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Database;
import dev.firedraft.review.Part;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexMergeTest {
    private static final String FILE = "firestore.indexes.json";
    private static final FieldOverride.Single GROUP_ASCENDING =
            new FieldOverride.Single(QueryScope.COLLECTION_GROUP, IndexMode.Plain.ASCENDING);

    private Repo repo;

    @BeforeEach
    void open(@TempDir Path folder) {
        repo = new Repo(folder);
    }

    private static IndexSet indexes(String... groups) {
        List<IndexField> fields = List.of(
                new IndexField(FieldPath.of("a"), IndexMode.Plain.ASCENDING),
                new IndexField(FieldPath.of("b"), IndexMode.Plain.DESCENDING));
        return new IndexSet(
                Lists.map(List.of(groups), group -> new CompositeIndex(group, QueryScope.COLLECTION, fields)),
                List.of());
    }

    private static IndexSet override(String field, Boolean ttl, FieldOverride.Single... singles) {
        return new IndexSet(List.of(), List.of(new FieldOverride("logs", FieldPath.of(field), ttl, List.of(singles))));
    }

    @Test
    void keepsAndListsWhatTheModelDoesNotNeedUntilItIsPruned() throws Exception {
        repo.plan(indexes("b", "d"), SAFE).apply();

        ExportPlan plan = repo.plan(indexes("e", "a", "c", "d"), SAFE);
        plan.apply();
        assertThat(plan.kept()).containsExactly("b (a ASC, b DESC)");
        assertThat(repo.read(FILE)).isEqualTo(IndexFileText.of(indexes("a", "b", "c", "d", "e")));
        assertThat(repo.plan(indexes("c"), SAFE).drifts()).isFalse();

        ExportPlan pruning = repo.plan(indexes("c"), PRUNE);
        pruning.apply();
        assertThat(pruning.kept()).isEmpty();
        assertThat(pruning.pruned()).hasSize(4);
        assertThat(repo.read(FILE)).isEqualTo(IndexFileText.of(indexes("c")));

        repo.plan(indexes(), PRUNE).apply();
        assertThat(repo.read(FILE)).isEqualTo(IndexFileText.of(IndexSet.EMPTY));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "future": 1                  |                                                    | false
            "density": "SPARSE_ALL"      | , {"fieldPath": "__name__", "order": "DESCENDING"} | false
            "apiScope": "ANY_API"        |                                                    | false
            "multikey": false            |                                                    | false
            "density": "DENSE"           |                                                    | true
            "queryScope": "COLLECTION_GROUP" |                                                | true
            "queryScope": "COLLECTION"   | , {"fieldPath": "__name__", "order": "ASCENDING"}  | true
            """)
    void comparesIndexesByMeaning(String option, String lastField, boolean differs) throws Exception {
        repo.write(FILE, """
                {"indexes": [{"collectionId": "posts", %s, "fields": [
                  {"fieldPath": "`a`", "mode": "ASCENDING"}, {"fieldPath": "b", "order": "DESCENDING"}%s]}]}
                """.formatted(option, requireNonNullElse(lastField, "")));
        assertThat(repo.plan(indexes("posts"), PRUNE).files().get(1).changes()).isEqualTo(differs);
    }

    @Test
    void theEnterpriseEditionImpliesNoDocumentName() throws Exception {
        repo.write(
                FILE,
                IndexFileText.of(
                        new IndexSet(List.of(indexes("posts").indexes().get(0).withDocumentName()), List.of())));
        ExportPlan plan = RepoExport.plan(
                repo.folder(),
                Database.DEFAULT.withEdition(Edition.ENTERPRISE),
                false,
                Repo.RULES,
                indexes("posts"),
                SAFE);
        assertThat(plan.kept()).containsExactly("posts (a ASC, b DESC, __name__ DESC)");
    }

    @Test
    void aUniqueIndexIsNotPrunedForAPlainOneAndIsWrittenAsUnique() throws Exception {
        repo.write(FILE, IndexFileText.of(indexes("posts")).replace("\"fields\"", "\"unique\": true, \"fields\""));
        IndexSet unique = IndexFiles.read(repo.folder().resolve(FILE));
        assertThat(repo.plan(indexes("posts"), PRUNE).files().get(1).changes()).isFalse();

        repo.write(FILE, IndexFileText.of(indexes("posts")));
        ExportPlan plan = repo.plan(unique, SAFE);
        assertThat(plan.files().get(1).newText()).contains("\"unique\": true");
        assertThat(plan.warnings()).singleElement().asString().contains("The Firebase CLI refuses");
    }

    @Test
    void removingAnIndexSaysThatTheFirebaseCliDoesNotWait() throws Exception {
        repo.write(FILE, IndexFileText.of(indexes("old")));
        assertThat(repo.plan(indexes("posts"), SAFE).warnings()).isEmpty();
        assertThat(repo.plan(indexes("posts"), PRUNE).warnings())
                .singleElement()
                .asString()
                .contains("without waiting");

        IndexSet exempting = new IndexSet(
                indexes("posts").indexes(), List.of(new FieldOverride("posts", FieldPath.of("b"), null, List.of())));
        assertThat(repo.plan(exempting, SAFE).warnings())
                .singleElement()
                .asString()
                .contains("without waiting");
    }

    @Test
    void commentsAndUnknownKeysSurvive() throws Exception {
        repo.write(FILE, """
                {
                  // Ask the data team first
                  "owner": "data",
                  "indexes": [],
                  "fieldOverrides": [
                    { "collectionGroup": "logs", "fieldPath": "at", "why": "size", "indexes": [] } /* big */
                  ]
                }
                """);
        repo.plan(override("at", true, GROUP_ASCENDING), SAFE).apply();
        assertThat(repo.read(FILE)).isEqualTo("""
                {
                  // Ask the data team first
                  "owner": "data",
                  "indexes": [],
                  "fieldOverrides": [
                    {
                      "collectionGroup": "logs",
                      "fieldPath": "at",
                      "why": "size",
                      "indexes": [
                        {
                          "order": "ASCENDING",
                          "queryScope": "COLLECTION_GROUP"
                        }
                      ],
                      "ttl": true
                    } /* big */
                  ]
                }
                """);
    }

    @Test
    void pruningACommentedEntryTakesForce() throws Exception {
        repo.write(FILE, IndexFileText.of(indexes("old")).replace("\"old\",", "\"old\", // for the admin site"));
        assertThatThrownBy(repo.plan(indexes(), PRUNE)::apply)
                .hasMessageContaining("has comments on entries that pruning removes");
        repo.plan(indexes(), new RepoExport.Options(true, true, Part.ALL)).apply();
        assertThat(IndexFiles.read(repo.folder().resolve(FILE))).isEqualTo(IndexSet.EMPTY);
    }

    @Test
    void anOverrideLosesItsIndexesAndItsTtlOnlyByPruning() throws Exception {
        repo.plan(override("at", true, GROUP_ASCENDING), SAFE).apply();

        ExportPlan plan = repo.plan(override("at", null), SAFE);
        assertThat(plan.drifts()).isFalse();
        assertThat(plan.kept()).containsExactly("logs (at ASC) across the group", "the TTL policy on logs.at");

        repo.plan(override("at", null), PRUNE).apply();
        assertThat(IndexFiles.read(repo.folder().resolve(FILE))).isEqualTo(override("at", false));
        assertThat(repo.plan(override("at", null), PRUNE).drifts()).isFalse();
    }

    @Test
    void warnsOfKeptOverridesThatWorkAgainstTheModel() throws Exception {
        repo.plan(override("old", true), SAFE).apply();
        ExportPlan plan = repo.plan(override("expires", true), SAFE);
        assertThat(plan.kept()).containsExactly("the override of logs.old");
        assertThat(plan.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("logs.old deletes documents", "will refuse"),
                        second -> assertThat(second).contains("automatic indexes away from logs.old"));
        assertThat(repo.plan(override("expires", true), PRUNE).warnings()).isEmpty();
    }

    @Test
    void replacingAFileThatCannotBeReadTakesForce() throws Exception {
        repo.write(FILE, "{\n  \"indexes\": [\n<<<<<<< HEAD\n");
        assertThatThrownBy(repo.plan(indexes("a"), SAFE)::apply).hasMessageContaining(FILE + ", line 3, column 1");
        repo.plan(indexes("a"), FORCE).apply();
        assertThat(repo.read(FILE)).isEqualTo(IndexFileText.of(indexes("a")));
    }
}
