package dev.firedraft.ui.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.PatternEdits;
import dev.firedraft.files.FileProblem;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.lesson.Lessons;
import dev.firedraft.model.Model;
import dev.firedraft.ui.window.WholeWindow;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.AccessibleAction;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import org.junit.jupiter.api.Test;

class LearnWindowTest extends WholeWindow {
    private static final String ONE_READ = "Open a recipe takes at most 1 read";

    private final Lesson first = Lessons.number(1);

    @Test
    void goalsTickAsTheDesignChangesAndProgressOutlivesTheWindow() {
        awaitText("13 lessons");
        Node tile = control(LearnViewModel.CONTINUE, Node.class);
        now(() -> tile.executeAccessibleAction(AccessibleAction.FIRE));
        control("Not met: " + ONE_READ, Label.class);
        assertThat(texts()).contains("Pages before tables", "Lesson 1 of 13", "Now 15 reads");

        edit(design -> PatternEdits.remove(design, "Publish a recipe"));
        awaitText("The app needs an access pattern called Publish a recipe.");

        Model mine = first.solution().withName("Mine");
        edit(design -> mine);
        control("Met: " + ONE_READ, Label.class);
        awaitText("Every goal is met");

        await("the design to be kept", () -> !bench.file().unsavedProperty().get());
        pressButton("Next Lesson");
        awaitText("Lesson 2 of 13");
        awaitText("Now 40 reads");
        assertThat(texts()).doesNotContain("Every goal is met");

        kill();
        launch(null);
        awaitText("1 of 13 done");
        command(LearnViewModel.CONTINUE);
        awaitText("Lesson 2 of 13");
        pressButton("Previous lesson");
        awaitText("Every goal is met");
        assertThat(model()).isEqualTo(mine);
    }

    @Test
    void hintsComeOneByOneAndLookingAtTheSolutionFinishesNothing() {
        command(LearnViewModel.CONTINUE);
        pressButton("Show a Hint");
        pressButton("Show Another Hint");
        assertThat(read(() -> stage.getScene().getRoot().lookupAll(".lesson-hint")))
                .hasSize(2);

        pressButton("Compare with the solution");
        control("The solution", MenuButton.class);
        awaitText("ingredients");

        pressButton("Load the solution");
        awaitText("Every goal is met");
        assertThat(read(() -> bench.settings().get().lessonsDone())).isEmpty();

        pressButton("Start again");
        awaitText("Now 15 reads");
    }

    @Test
    void anotherModelEndsTheLessonAndIsNotKeptAsItsWork() throws FileProblem {
        command(LearnViewModel.CONTINUE);
        awaitText("Lesson 1 of 13");

        open(Model.named("Other"));
        settle();
        assertThat(texts()).doesNotContain("GOALS").contains("COLLECTIONS");

        command(LearnViewModel.CONTINUE);
        awaitText("Lesson 1 of 13");
        assertThat(model()).isEqualTo(first.start());
    }

    @Test
    void aTrainersFolderOpensOrSaysWhyNot() throws FileProblem, IOException {
        LessonFiles.copy(Lessons.number(7), folder);
        Files.writeString(folder.resolve("lesson.md"), "No title");
        choosers.willChoose(folder);
        command("Open a Lesson Folder…");
        awaitDialog("The lesson cannot be opened");
        assertThat(texts()).contains("lesson.md, line 1");
        pressButton("OK");

        Files.writeString(folder.resolve("lesson.md"), "# Our own likes\n\nShard them.");
        choosers.willChoose(folder);
        command("Open a Lesson Folder…");
        awaitText("Now 6.94 writes");
        assertThat(texts()).contains("Our own likes", "Lesson 1 of 1");
    }
}
