package dev.firedraft.ui.diagram;

import static dev.firedraft.diagram.Blog.COMMENTS;
import static dev.firedraft.diagram.Blog.FEED;
import static dev.firedraft.diagram.Blog.POSTS;
import static dev.firedraft.diagram.Blog.STATS;
import static dev.firedraft.diagram.Blog.USERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.diagram.Blog;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.ui.session.Selection;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;

class KeyboardTest extends DiagramWindow {
    private String spoken() {
        return read(() -> pane.lookup(".diagram-sheet").getAccessibleText());
    }

    @Test
    void aModelIsTypedFromNothing() throws TimeoutException {
        open(Model.named("New"));
        assertThat(read(() -> pane.lookup(".welcome").isVisible())).isTrue();
        type(KeyCode.C);
        enter("users", "이름", "address: map", "city", "", "age?: int", "");
        type(KeyCode.S);
        enter("devices", "owner: users", "");
        assertThat(fields(USERS)).containsExactly("이름", "address", "address.city", "age");
        assertThat(field(USERS, "age"))
                .isEqualTo(Field.of("age", FieldType.INTEGER).with(Flag.OPTIONAL));
        assertThat(field(USERS.child("devices", "{deviceId}"), "owner").references())
                .isEqualTo(USERS);
        assertThat(read(() -> pane.lookup(".welcome").isVisible())).isFalse();
    }

    @Test
    void aRefusedNameStaysInTheBoxWithTheReason() {
        select(Selection.of(POSTS));
        type(KeyCode.F);
        enter("title");
        assertThat(read(() -> ((Label) pane.lookup(".hint")).getText()))
                .isEqualTo("Another field is already called title.");
        enter("2");
        assertThat(fields(POSTS)).endsWith("title2");
    }

    @Test
    void escapeAddsNothing() {
        type(KeyCode.C).write("tags", 0).type(KeyCode.ESCAPE);
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void tabTypesIntoTheMapAbove() {
        select(new Selection.OfField(USERS, FieldPath.of("address")));
        type(KeyCode.ENTER, KeyCode.TAB);
        enter("street");
        push(KeyCode.SHIFT, KeyCode.TAB);
        enter("phone");
        assertThat(fields(USERS)).containsSequence("address.zip", "address.street", "phone", "followers");
    }

    @Test
    void arrowsGoBetweenCardsAndFieldsAndSayWhereTheyAre() {
        assertThat(spoken()).isEqualTo("Diagram of 6 collections and 0 notes.");
        type(KeyCode.PAGE_DOWN, KeyCode.DOWN, KeyCode.RIGHT);
        assertThat(spoken()).startsWith("Collection " + COMMENTS + ", 3 fields.\nDocuments: 4 M.");
        type(KeyCode.ENTER, KeyCode.DOWN);
        assertThat(spoken()).startsWith("Field authorId of comments: refers to users.");
        type(KeyCode.ESCAPE).push(KeyCode.SHIFT, KeyCode.LEFT);
        assertThat(selection().collections()).containsExactly(COMMENTS, FEED);
    }

    @Test
    void altWithArrowsReordersAndNestsFields() {
        select(new Selection.OfField(USERS, FieldPath.of("followers")));
        push(KeyCode.ALT, KeyCode.RIGHT).push(KeyCode.ALT, KeyCode.UP);
        assertThat(fields(USERS)).endsWith("address.city", "address.followers", "address.zip");
        push(KeyCode.ALT, KeyCode.LEFT)
                .push(KeyCode.ALT, KeyCode.UP)
                .push(KeyCode.ALT, KeyCode.UP)
                .push(KeyCode.ALT, KeyCode.DOWN);
        assertThat(fields(USERS)).startsWith("name", "photoURL", "followers", "address");
    }

    @Test
    void aRunOfNudgesIsOneUndoStep() {
        select(Selection.of(STATS));
        push(KeyCode.ALT, KeyCode.RIGHT).push(KeyCode.ALT, KeyCode.RIGHT).push(KeyCode.ALT, KeyCode.DOWN);
        assertThat(saved(STATS)).isEqualTo(Layout.Card.at(920, 50));
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void referencesAndParentsArePickedByName() {
        select(new Selection.OfField(FEED, FieldPath.of("title")));
        type(KeyCode.R);
        pick("comm", "Refer");
        assertThat(field(FEED, "title").references()).isEqualTo(COMMENTS);
        select(Selection.of(STATS));
        interact(pane.tools()::pickParent);
        pick("posts", "Move");
        assertThat(paths()).contains("posts/{postId}/stats/all");
    }

    @Test
    void enterInTheListOfParentsMovesAndSaysWhichQueriesNarrow() {
        select(Selection.of(POSTS));
        interact(pane.tools()::pickParent);
        ListView<PathTemplate> list = lookup(".modal .list-view").queryListView();
        interact(() ->
                list.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false)));
        WaitForAsyncUtils.waitForFxEvents();
        assertThat(paths()).contains("users/{userId}/posts/{postId}");
        assertThat(read(() -> session.messageProperty().get())).contains("under one document of users", "Latest posts");
    }

    private void pick(String filter, String verb) {
        TextField box = lookup("#diagram-pick").query();
        interact(() -> box.setText(filter));
        pressButton(verb);
    }

    @Test
    void notesAreWrittenEditedAndDeleted() {
        type(KeyCode.N).write("First", 0).push(KeyCode.SHIFT, KeyCode.ENTER);
        enter("second");
        assertThat(model().layout().notes()).extracting(Layout.Note::text).containsExactly("First\nsecond");
        type(KeyCode.F2);
        enter("Changed");
        assertThat(spoken()).isEqualTo("Note: Changed");
        type(KeyCode.DELETE);
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void aCollapsedCardOpensToTakeAField() {
        select(Selection.of(POSTS));
        type(KeyCode.E);
        assertThat(card(POSTS).rows()).isEmpty();
        type(KeyCode.F);
        enter("slug", "");
        assertThat(card(POSTS).rows()).hasSize(6);
    }

    @Test
    void deletingSaysWhatDependsOnItAndWaitsForTheAnswer() {
        select(Selection.of(USERS));
        type(KeyCode.DELETE);
        assertThat(lookup(".modal .list-view").<String>queryListView().getItems())
                .contains(
                        FEED + " lies under it, and is deleted too",
                        POSTS + " › authorId refers to it",
                        "Latest posts uses it");
        pressButton("Cancel");
        assertThat(model()).isEqualTo(Blog.placed());
        interact(() -> pane.perform(tools -> tools.deletion().deleteSelection()));
        pressButton("Delete");
        assertThat(paths()).doesNotContain(USERS.toString(), FEED.toString());
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void aFieldThatNothingUsesGoesAtOnceAndTheNextIsSelected() {
        select(new Selection.OfField(USERS, FieldPath.of("photoURL")));
        type(KeyCode.DELETE);
        assertThat(fields(USERS)).doesNotContain("photoURL");
        assertThat(selection()).isEqualTo(new Selection.OfField(USERS, FieldPath.of("address")));
    }

    @Test
    void aDottedNameIsAMemberAsInTheInspector() throws TimeoutException {
        open(Model.named("New"));
        type(KeyCode.C);
        enter("users", "address.city", "name", "address.zip", "");
        assertThat(fields(USERS)).containsExactly("address", "address.city", "address.zip", "name");
    }
}
