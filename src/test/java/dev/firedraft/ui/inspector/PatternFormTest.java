package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Forum;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.patterns.PatternActions;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PatternFormTest extends Inspecting {
    @BeforeEach
    void startAPattern() {
        now(() -> PatternActions.add(session));
        choose("+ Add a step", "Query");
    }

    @Test
    void aQueryAndTheReadsThatFollowItAreBuiltInTheForm() {
        write("pos", 0);
        type(KeyCode.DOWN, KeyCode.ENTER);
        choose("Add to step 1", "Filter");
        choose("Filtered field", "editors");
        enter("Filter value", "$uid");
        choose("Add to step 1", "Sort");
        choose("Add to step 1", "Limit");
        write("7", 0);
        choose("+ Add a step", "Get");
        enter("Path", "users/{userId}");
        choose("Add to step 2", "Once for each result of a step");
        review();

        assertThat(file())
                .contains(
                        "{ \"id\": \"posts\", \"query\": \"posts\", \"where\": [[\"editors\", \"array-contains\", \"$uid\"]],"
                                + " \"orderBy\": [[\"createdAt\", \"desc\"]], \"limit\": 7 }, { \"get\": \"users/{userId}\","
                                + " \"forEach\": \"posts\", \"with\": { \"userId\": \"$posts.authorId\" } }");
        assertThat(labels()).contains("~14", "index: editors\u00a0∋, createdAt\u00a0↓", "N+1 reads");
    }

    @Test
    void aServersPatternCanBecomeATrigger() {
        choose("Who", "Server");
        choose("Runs", "on each delete of posts/{postId}");

        assertThat(file()).contains("\"onDelete\": \"posts/{postId}\"");
    }

    @Test
    void aCollectionTypedWhereADocumentIsWantedGetsItsId() {
        choose("+ Add a step", "Get");
        enter("Path", "posts");

        assertThat(file()).contains("{ \"get\": \"posts/{postId}\" }");
        assertThat(box("Path").getText()).isEqualTo("posts/{postId}");
    }

    @Test
    void offersOnlyOperatorsThatFirestoreWouldAccept() {
        enter("Path", "posts");
        choose("Add to step 1", "Filter");

        assertThat(offers("Operator")).contains("<", "not-in").doesNotContain("array-contains");

        choose("Operator", "!=");
        choose("Add to step 1", "Filter");
        choose("Filtered field", "editors");

        assertThat(offers("Operator")).containsExactly("array-contains", "array-contains-any", "==", "in");
    }

    @Test
    void leavesOutAFieldThatHasNoIndex() {
        now(() -> session.edit(
                "Exempt",
                model -> FieldEdits.update(
                        model, Forum.field(Forum.POSTS, "title"), field -> field.with(Flag.UNINDEXED))));
        enter("Path", "posts");
        choose("Add to step 1", "Filter");

        assertThat(offers("Filtered field")).contains("status", "__name__").doesNotContain("title");
    }

    @Test
    void aMenuWorksByMouseAndByKeyboard() {
        now(control("Who", MenuButton.class)::requestFocus);
        type(KeyCode.SPACE, KeyCode.UP, KeyCode.ENTER);

        assertThat(file()).contains("\"actor\": { \"claims\": { \"admin\": true } }");

        clickOn(control("Who", MenuButton.class)).clickOn("Server");

        assertThat(PatternEdits.require(session.model(), "New pattern").actor()).isEqualTo(Actor.Plain.SERVER);
    }

    @Test
    void aWriteShowsWhatItSetsOff() {
        choose("Kind of step", "Update");
        choose("Add to step 1", "Fields that change");
        choose("Actions of step 1", "Put in a batch");
        review();

        assertThat(file()).contains("{ \"batch\": [{ \"update\": \"users/{userId}\", \"fields\": [\"nick\"] }] }");
        // 50,000 posts by 10,000 users are five copies of each nick.
        assertThat(labels()).anyMatch(line -> line.matches("↳ .*authorNick.* = 5 writes"));
    }

    @Test
    void aListParameterIsOfferedItsLength() {
        choose("Add to step 1", "Filter");
        choose("Operator", "in");
        enter("Length of nick", "25");

        assertThat(file()).contains("\"params\": { \"nick\": { \"length\": 25 } }");
    }

    private void boundGet() {
        choose("+ Add a step", "Get");
        enter("Path", "users/{userId}");
        choose("Add to step 2", "Value for {userId}");
    }

    @Test
    void aPathThatIsLeftHalfTypedKeepsTheValuesOfItsWildcards() {
        boundGet();
        String whole = file();
        assertThat(whole).contains("\"with\": { \"userId\": \"$uid\" }");

        for (String half : List.of("u", "users/", "users/{use", "posts")) {
            enter("Path", half);
            choose("Kind of step", "Update");
            choose("Kind of step", "Get");
            enter("Path", "users/{userId}");
            assertThat(file()).as(half).isEqualTo(whole);
        }
    }

    @Test
    void aValueFollowsItsRenamedWildcard() {
        boundGet();
        enter("Path", "users/{who}");
        assertThat(file()).contains("{ \"get\": \"users/{who}\", \"with\": { \"who\": \"$uid\" } }");
    }

    @Test
    void aCollectionsWildcardTypedWithoutBracesCostsNoStepItsValue() {
        now(() -> session.edit("Start", model -> Models.of("""
                'collections': [{'path': 'notes/{noteId}'}],
                'patterns': [{'name': 'Mine', 'steps': [{'get': 'notes/{noteId}', 'with': {'noteId': '$uid'}}]}]""")));
        select(Selection.of(PathTemplate.parse("notes/{noteId}")));
        String whole = file();

        push("Path and id");
        enter("Wildcard or fixed id", "note");

        assertThat(file()).isEqualTo(whole);
        assertThat(labels()).anyMatch(label -> label.startsWith("Mine gives {noteId} a value"));
    }

    @Test
    void aPrefixAndAPlaceAreSearchedFromTheForm() {
        now(() -> session.edit(
                "Add",
                model -> CollectionEdits.update(
                        model,
                        Forum.POSTS,
                        posts -> posts.withFields(Lists.append(
                                posts.fields(),
                                Field.of("cell", FieldType.STRING).with(Format.GEOHASH))))));
        enter("Path", "posts");
        choose("Add to step 1", "Filter");
        choose("Filtered field", "title");
        choose("Operator", "starts-with");
        choose("Add to step 1", "Near a point");
        enter("Radius in km", "2.5");
        enter("Latitude", "-33.9");

        assertThat(file())
                .contains(
                        "[[\"title\", \"starts-with\", \"$title\"]]",
                        "\"near\": { \"field\": \"cell\", \"km\": 2.5, \"latitude\": -33.9 }");
    }

    @Test
    void stepsAreTypedAsLines() {
        enter("Line of step 1", "posts where status in [draft] order by createdAt desc limit 7");
        retype(box("New step"), "for each posts get us");
        type(KeyCode.TAB, KeyCode.ENTER);
        assertThat(box("Line of step 2").getText()).isEqualTo("for each posts get users/$posts.authorId");
        assertThat(box("New step").getText()).isEmpty();

        enter("Line of step 1", "posts limit 7 as latest");
        assertThat(file())
                .contains("{ \"id\": \"latest\", \"query\": \"posts\", \"limit\": 7 }", "\"$latest.authorId\"");
    }

    @Test
    void aLineWithAFaultIsExplainedAndChangesNothing() {
        String before = file();
        enter("Line of step 1", "posts limt 7");
        enter("New step", "for each nothing get users");
        assertThat(labels())
                .contains(
                        "“limit” is expected at character 7, in place of “limt”.",
                        "No earlier step that reads is called nothing.");
        assertThat(file()).isEqualTo(before);

        enter("Line of step 1", "posts order by titel");
        assertThat(labels()).contains("posts has no field titel. Did you mean title?");
    }

    @Test
    void aPickerNarrowsToWhatIsTyped() {
        enter("Line of step 1", "posts where title == x");
        now(control("Filtered field", MenuButton.class)::requestFocus);
        type(KeyCode.SPACE);
        type(KeyCode.N, KeyCode.I, KeyCode.X, KeyCode.BACK_SPACE, KeyCode.C, KeyCode.ENTER);
        assertThat(box("Line of step 1").getText()).startsWith("posts where authorNick ==");
    }
}
