package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Forum;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;

class TypingTest extends Inspecting {
    private static final Selection LATEST = new Selection.OfPattern("Latest posts");

    @Test
    void aFormulasValueGetsMoreRoomWhenAVariableMakesItLonger() {
        Consumer<String> calls = value -> now(() -> session.edit(
                "Edit",
                model -> Models.of(
                        "'variables': {'n': " + value + "}, 'patterns': [{'name': 'Latest posts', 'perDay': 'n'}]")));
        calls.accept("1");
        select(LATEST);
        Region remark = (Region) box("Calls a day").lookup(".remark");
        calls.accept("123000");
        box("Calls a day");

        assertThat(remark.getWidth()).isGreaterThanOrEqualTo(remark.prefWidth(-1));
    }

    @Test
    void typingGoesAheadOfTheAnalysisAndKeepsItsCaret() {
        select(LATEST);
        TextInputControl calls = box("Calls a day");
        retype(calls, "200");
        type(KeyCode.HOME);
        write("1", 0);

        assertThat(file()).contains("\"perDay\": 1200");
        assertThat(labels()).anyMatch(line -> line.startsWith("~41 reads × 5,000 calls"));

        review();

        assertThat(labels()).anyMatch(line -> line.startsWith("~41 reads × 1,200 calls"));
        assertThat(pane.getScene().getFocusOwner()).isSameAs(calls);
        assertThat(calls.getCaretPosition()).isEqualTo(1);
    }

    @Test
    void eachVisitToABoxIsOneUndoStep() {
        select(LATEST);
        push("Details of step 1");
        push("Details of step 2");
        retype(box("Calls a day"), "123");
        retype(box("Limit"), "45");
        push(KeyCode.SHORTCUT, KeyCode.Z);

        assertThat(box("Limit").getText()).isEqualTo("20");
        assertThat(box("Calls a day").getText()).isEqualTo("123");

        now(session::undo);

        assertThat(box("Calls a day").getText()).isEqualTo("dau * 5");
        assertThat(session.model()).isEqualTo(Forum.MODEL);
    }

    @Test
    void aBadFormulaIsExplainedAndKeptOnceTheBoxIsLeft() {
        select(LATEST);
        retype(box("Calls a day"), "7 * x");

        assertThat(labels()).contains("This has no value: x is not a variable.");
        assertThat(file()).contains("\"perDay\": 7,");

        type(KeyCode.TAB);

        assertThat(file()).contains("\"perDay\": \"7 * x\"");
    }

    @Test
    void escapeClosesTheSuggestionsBeforeItTakesTypingBack() {
        select(LATEST);
        push("Details of step 3");
        retype(box("Path"), "us");
        type(KeyCode.ESCAPE);

        assertThat(lookup(".completion").tryQuery()).isEmpty();
        assertThat(box("Path").getText()).isEqualTo("us");

        type(KeyCode.ESCAPE);

        assertThat(box("Path").getText()).isEqualTo("settings/site");
    }

    @Test
    void aRenameWaitsForEnterAndSaysWhyItIsRefused() {
        select(Selection.of(Forum.POSTS));
        retype(box("Collection id"), "notes");

        assertThat(session.model()).isEqualTo(Forum.MODEL);

        enter("Collection id", "users");

        assertThat(labels()).contains("The model already has users.");

        type(KeyCode.ESCAPE);

        assertThat(box("Collection id").getText()).isEqualTo("posts");
        assertThat(labels()).doesNotContain("The model already has users.");
    }

    @Test
    void clickingAnotherBoxCommitsARenameAndKeepsThatBox() {
        select(Selection.of(Forum.POSTS));
        TextInputControl count = box("Documents");
        retype(box("Collection id"), "notes");
        clickOn(count);

        assertThat(session.selection()).isEqualTo(Selection.of(PathTemplate.parse("notes/{noteId}")));
        assertThat(pane.getScene().getFocusOwner()).isSameAs(count);
    }

    @Test
    void aRenameIsNotLostWhenSomethingElseIsSelected() {
        select(Selection.of(Forum.POSTS));
        retype(box("Collection id"), "notes");
        select(LATEST);

        assertThat(file()).contains("\"path\": \"notes/{noteId}\"");
        assertThat(session.selection()).isEqualTo(LATEST);
    }

    @Test
    void aHalfTypedNameNeverReachesAnotherCollection() {
        select(Selection.of(Forum.USERS));
        retype(box("Collection id"), "members");
        now(() -> session.edit("Delete", model -> CollectionEdits.remove(model, Forum.USERS)));
        WaitForAsyncUtils.waitForFxEvents();

        assertThat(session.model()).isEqualTo(CollectionEdits.remove(Forum.MODEL, Forum.USERS));
    }

    @Test
    void aLongFormulaWrapsAndHidesNothing() {
        select(LATEST);
        TextInputControl calls = box("Calls a day");
        double oneLine = calls.getHeight();
        now(() -> calls.setText("dau * 5 + dau * 7 + dau * 11 + dau * 13 + dau * 17 + dau * 19"));
        controls();

        assertThat(calls.lookup(".text").getLayoutBounds().getHeight()).isBetween(oneLine, calls.getHeight());
    }

    @Test
    void whatIsTypedAfterATabReplacesAFormula() {
        now(named("Variable name", TextField.class).get(0)::requestFocus);
        type(KeyCode.TAB);
        write("7", 0);

        assertThat(file()).contains("\"people\": 7,");
    }
}
