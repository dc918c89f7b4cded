package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeedlessIndexTest {
    private static final Case BODY = new Case("needless-index", """
    'collections': [{'path': 'posts/{postId}', 'count': 1024, 'fields': [
        {'name': 'tag', 'type': 'string'}, {'name': 'at', 'type': 'timestamp'}, {'name': 'body', 'type': 'string', 'size': 943}],
      'access': {'read': 'anyone'}}],
    'patterns': [{'name': 'Latest', 'steps': [{'query': 'posts', 'orderBy': [['at', 'desc']], 'limit': 10}]}]""");
    private static final Case SHORT = BODY.with("943", "400");
    private static final Case KEPT = SHORT.with("'patterns'", """
    'indexes': [{'collectionGroup': 'posts', 'queryScope': 'COLLECTION',
      'fields': [{'fieldPath': 'tag', 'order': 'ASCENDING'}, {'fieldPath': 'at', 'order': 'DESCENDING'}]}], 'patterns'""");

    @Test
    void pricesALargeField() {
        // An entry has the document's name of 43, the field's of 5, the value of 944, and 32: 1 KiB.
        assertThat(BODY.finding().detail()).contains("2 index entries of 2 KiB on each document: 2 MiB in all");
        assertThat(Analysis.of(BODY.model(), "").stored().typical()
                        - BODY.fix().analysis().stored().typical())
                .isEqualTo(2 * 1024 * 1024);
    }

    @Test
    void aSmallOrQueriedFieldIsQuiet() {
        SHORT.assertQuiet();
        BODY.with("[['at', 'desc']]", "[['body', 'asc']]").assertQuiet();
    }

    @Test
    void aKeptIndexIsRemovedUnlessAPatternUsesIt() {
        assertThat(KEPT.fix().model().keptIndexes().indexes()).isEmpty();
        KEPT.with("'orderBy'", "'where': [['tag', '==', '$tag']], 'orderBy'").assertQuiet();
    }

    @Test
    void anUnusedGroupIndexLeavesItsOverride() {
        Case group = SHORT.with("'patterns'", """
      'fieldOverrides': [{'collectionGroup': 'posts', 'fieldPath': 'at', 'indexes': [
        {'order': 'DESCENDING', 'queryScope': 'COLLECTION'}, {'order': 'DESCENDING', 'queryScope': 'COLLECTION_GROUP'}]}], 'patterns'""");
        assertThat(group.fix().model().keptIndexes().overrides().get(0).indexes())
                .hasSize(1);
        group.with("'query'", "'queryGroup'").assertQuiet();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        KEPT.with("400", "943").assertFixedByCommand(folder);
    }
}
