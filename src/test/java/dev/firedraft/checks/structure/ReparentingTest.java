package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReparentingTest {
    private static final Model BLOG = Models.of("""
            'variables': {'users': 1000}, 'scenarios': {'Large': {'users': 50000}},
            'collections': [{'path': 'users/{userId}', 'count': 'users'}, {'path': 'posts/{postId}', 'count': 'users * 5 + 100'},
              {'path': 'posts/{postId}/comments/{commentId}', 'count': 8}, {'path': 'tags/{tagId}'}]
            """);

    @ParameterizedTest
    @CsvSource({
        "posts/{postId}, users/{userId}, 5100, 250100",
        "posts/{postId}/comments/{commentId}, , 40800, 2000800",
        "posts/{postId}/comments/{commentId}, users/{userId}, 40800, 2000800",
        "users/{userId}, tags/{tagId}, 1000, 50000"
    })
    void theTotalIsKeptInEveryScenario(String path, String parent, double base, double large) {
        CollectionEdits.Placed moved = move(path, parent);

        assertThat(documents(moved, "")).isCloseTo(base, within(1e-6));
        assertThat(documents(moved, "Large")).isCloseTo(large, within(1e-6));
    }

    @Test
    void aCountThatIsNotStatedStaysSo() {
        CollectionEdits.Placed moved = move("tags/{tagId}", "users/{userId}");

        assertThat(CollectionEdits.require(moved.model(), moved.path()).count()).isEqualTo(Spread.NONE);
    }

    private static CollectionEdits.Placed move(String path, String parent) {
        return Reparenting.keepingTotal(
                BLOG,
                Analysis.of(BLOG, ""),
                PathTemplate.parse(path),
                parent == null ? null : PathTemplate.parse(parent));
    }

    private static double documents(CollectionEdits.Placed moved, String scenario) {
        return Analysis.of(moved.model(), scenario)
                .collection(moved.path())
                .orElseThrow()
                .documents();
    }
}
