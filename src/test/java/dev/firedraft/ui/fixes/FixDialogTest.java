package dev.firedraft.ui.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.window.WholeWindow;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FixDialogTest extends WholeWindow {
    private static final PathTemplate USERS = PathTemplate.parse("users/{userId}");

    private Model opened;

    @BeforeEach
    void openAModelWithAGrowingArray() throws FileProblem {
        open(Models.of("""
                'collections': [{'path': 'users/{userId}', 'id': 'uid', 'count': 1000,
                  'access': {'read': {'owner': '{userId}'}, 'write': {'owner': '{userId}'}},
                  'fields': [{'name': 'age', 'type': 'integer'},
                    {'name': 'logs', 'type': 'array', 'items': {'type': 'string', 'size': 100}, 'length': {'typical': 50, 'max': 'unbounded'}}]}],
                'patterns': [{'name': 'Profile', 'perDay': 1000, 'steps': [{'get': 'users/$uid'}]}]
                """));
        opened = model();
    }

    @Test
    void aFindingsFixIsPreviewedAndIsOneUndoStep() {
        Review review = read(session()::review);
        Finding finding = review.findings().stream()
                .filter(each -> each.rule().equals("unbounded-array"))
                .findFirst()
                .orElseThrow();

        pressButton(review.fixesFor(finding).get(0).title() + "…");
        awaitDialog(finding.title());
        assertThat(texts()).contains("Before", "After", "users/{userId}/logs/");
        assertThat(model()).isEqualTo(opened);

        pressButton("Apply");
        awaitReview();
        assertThat(model().collections()).hasSize(2);
        assertThat(read(session()::review).findings()).extracting(Finding::rule).doesNotContain("unbounded-array");

        command("Undo");
        assertThat(model()).isEqualTo(opened);
    }

    @Test
    void aRefactoringCanBeExploredAndLeft() {
        now(() -> session().select(new Selection.OfField(USERS, FieldPath.of("logs"))));

        command("Refactor…");
        awaitDialog("Refactor users/{userId} › logs");
        pressButton("Cancel");

        assertThat(dialogHeadings()).isEmpty();
        assertThat(model()).isEqualTo(opened);
    }

    @Test
    void aPlaceWithNoRefactoringSaysSo() {
        now(() -> session().select(Selection.of(USERS)));

        command("Refactor…");

        awaitText("No refactoring applies to users/{userId}.");
    }
}
