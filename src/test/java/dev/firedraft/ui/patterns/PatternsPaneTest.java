package dev.firedraft.ui.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.Forum;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.WindowGuard;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;

@Tag(WindowGuard.TAG)
class PatternsPaneTest extends ApplicationTest {
    private Session session;

    @Override
    public void start(Stage stage) {
        session = new Session(Forum.MODEL, Runnable::run, Runnable::run);
        PatternsPane pane = new PatternsPane(session, List.of());
        Appearance appearance = new Appearance();
        appearance.install();
        appearance.style(pane);
        stage.setScene(new Scene(pane, 760, 400));
        stage.setX(0);
        stage.setY(0);
        stage.show();
    }

    @Test
    void sortsByAFigureAndKeepsOrderAndSelectionThroughAnEdit() {
        clickOn("Comment").clickOn("A day");

        assertThat(names()).containsExactly("Audit", "Comment", "Latest posts");

        interact(() -> session.edit(
                "Edit",
                model -> PatternEdits.update(model, "Comment", pattern -> pattern.withPerDay(Amount.of(90_000)))));

        assertThat(names()).containsExactly("Audit", "Latest posts", "Comment");
        assertThat(session.selection()).isEqualTo(new Selection.OfPattern("Comment"));
        assertThat(table().getSelectionModel().getSelectedIndex()).isEqualTo(2);
    }

    @Test
    void followsTheSelectionAndDeletesIt() {
        clickOn("Comment");
        interact(() -> session.select(new Selection.OfPattern("Audit")));
        type(KeyCode.DELETE);

        assertThat(names()).containsExactly("Latest posts", "Comment");
        assertThat(table().getSelectionModel().isEmpty()).isTrue();
    }

    @Test
    void duplicatesFromTheContextMenu() {
        clickOn("Comment");
        // The headless toolkit makes no menu request out of a right click.
        interact(() -> table().fireEvent(
                        new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 50, 50, 50, 50, true, null)));
        clickOn("Duplicate");

        assertThat(names()).contains("Comment 2");
    }

    @Test
    void withNoPatternsItOffersTheFirst() {
        interact(() -> session.open(Model.named("Empty")));
        clickOn("Add an access pattern");

        assertThat(session.selection()).isEqualTo(new Selection.OfPattern("New pattern"));
    }

    private TableView<PatternEstimate> table() {
        return lookup(".table-view").queryTableView();
    }

    private List<String> names() {
        return Lists.map(table().getItems(), row -> row.pattern().name());
    }
}
