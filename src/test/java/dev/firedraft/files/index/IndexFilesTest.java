package dev.firedraft.files.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexFilesTest {
    private static final String WRITTEN = """
            {
              "indexes": [
                {
                  "collectionGroup": "posts",
                  "queryScope": "COLLECTION_GROUP",
                  "density": "SPARSE_ALL",
                  "fields": [
                    {
                      "fieldPath": "meta.`태그`",
                      "arrayConfig": "CONTAINS"
                    },
                    {
                      "fieldPath": "__name__",
                      "order": "DESCENDING"
                    },
                    {
                      "fieldPath": "embedding",
                      "vectorConfig": {
                        "dimension": 768,
                        "flat": {}
                      }
                    }
                  ]
                }
              ],
              "fieldOverrides": [
                {
                  "collectionGroup": "logs",
                  "fieldPath": "*",
                  "ttl": false,
                  "indexes": [
                    {
                      "order": "ASCENDING",
                      "queryScope": "COLLECTION"
                    }
                  ]
                }
              ]
            }
            """;

    private static IndexSet parse(String text) throws FileProblem {
        return IndexFiles.parse("i.json", text.getBytes(UTF_8));
    }

    @Test
    void readsAndWritesFirebasesShape() throws FileProblem {
        CompositeIndex index = new CompositeIndex(
                "posts",
                QueryScope.COLLECTION_GROUP,
                List.of(
                        new IndexField(FieldPath.of("meta", "태그"), IndexMode.Plain.CONTAINS),
                        new IndexField(FieldPath.DOCUMENT_NAME, IndexMode.Plain.DESCENDING),
                        new IndexField(FieldPath.of("embedding"), new IndexMode.Vector(768))),
                new CompositeIndex.Options(null, "SPARSE_ALL", null, false));
        FieldOverride override = new FieldOverride(
                "logs",
                FieldPath.EVERY_FIELD,
                false,
                List.of(new FieldOverride.Single(QueryScope.COLLECTION, IndexMode.Plain.ASCENDING)));
        IndexSet set = new IndexSet(List.of(index), List.of(override));

        assertThat(parse(WRITTEN)).isEqualTo(set);
        assertThat(IndexFileText.of(set)).isEqualTo(WRITTEN);
        assertThat(WRITTEN)
                .contains(
                        IndexFileText.entry(index).indent(4),
                        IndexFileText.entry(override).indent(4));
    }

    @Test
    void readsLegacyKeysCommentsAndKeysThatItDoesNotKnow() throws FileProblem {
        IndexSet set = parse("""
                { // from 2018
                  "indexes": [{"collectionId": "posts", "shardCount": 2, "fields": [
                    {"fieldPath": "tags", "mode": "ARRAY_CONTAINS"}, {"fieldPath": "at", "mode": "DESCENDING"},]}]}
                """);
        assertThat(set.indexes()).map(CompositeIndex::describe).containsExactly("posts (tags CONTAINS, at DESC)");
        assertThat(set.overrides()).isEmpty();
    }

    @Property(tries = 100, seed = "20260605")
    void anySetComesBackInTheFilesOrder(@ForAll long seed) throws FileProblem {
        IndexSet set = RandomModels.of(seed).keptIndexes();
        IndexSet read = parse(IndexFileText.of(set));
        assertThat(read.indexes())
                .containsExactlyInAnyOrderElementsOf(set.indexes())
                .isSortedAccordingTo(CompositeIndex.FILE_ORDER);
        assertThat(read.overrides())
                .containsExactlyInAnyOrderElementsOf(set.overrides())
                .isSortedAccordingTo(FieldOverride.FILE_ORDER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"hosting": {}}                                                        | column 1: This is not an index file
            {"indexes": [{"collectionGroup": "a"}]}                                | column 14: The key "fields" is missing
            {"indexes": [{"fields": []}]}                                          | needs one of the keys collectionGroup
            {"indexes": [{"collectionGroup": "a", "fields": [{"fieldPath": "a"}]}]} | needs one of the keys order
            {"fieldOverrides": [{"collectionGroup": "a", "fieldPath": "a", "indexes": [{"order": "ASC"}]}]} | The choices are: ASCENDING, DESCENDING.
            """)
    void explainsWhatIsWrong(String text, String reason) {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(FileProblem.class).hasMessageContaining(reason);
    }
}
