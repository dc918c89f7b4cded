package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Forum;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionFormTest extends Inspecting {
    private static final PathTemplate SITE = PathTemplate.parse("settings/site");

    @Test
    void fieldsAreTypedOneAfterAnotherAndArrangedByKeyboard() {
        select(Selection.of(SITE));
        retype(box("New field"), "theme.font\nowner?: users\ntags: string[]\n");

        assertThat(paths()).containsExactly("banner", "theme", "theme.font", "owner", "tags");
        assertThat(field("owner"))
                .extracting(Field::optional, Field::references)
                .containsExactly(true, Forum.USERS);

        type(KeyCode.UP);
        push(KeyCode.ALT, KeyCode.UP);

        assertThat(paths()).endsWith("tags", "owner");

        push(KeyCode.SHORTCUT, KeyCode.CLOSE_BRACKET);

        assertThat(paths()).containsExactly("banner", "theme", "theme.font", "theme.tags", "owner");

        push(KeyCode.SHORTCUT, KeyCode.OPEN_BRACKET);

        assertThat(paths()).containsExactly("banner", "theme", "theme.font", "tags", "owner");
    }

    @Test
    void aFieldIsDraggedToAnotherPlace() {
        select(Selection.of(Forum.POSTS));
        Node title = named("Field name", TextField.class).get(0);
        drag(title.getParent().lookup(".grip"))
                .dropTo(named("Field name", TextField.class).get(2));

        assertThat(CollectionEdits.require(session.model(), Forum.POSTS).fields())
                .extracting(Field::name)
                .startsWith("authorId", "authorNick", "title");
    }

    @Test
    void aSampleDocumentGivesFieldsOrItsFault() {
        select(Selection.of(SITE));
        push("Paste a sample document");
        retype(box("Sample document"), "{\"a\": }");
        push("Add its fields");

        assertThat(labels()).anyMatch(line -> line.startsWith("The sample, line 1, column 7"));

        retype(box("Sample document"), "{\"banner\": \"Hello\", \"n\": 1}");
        push("Add its fields");

        assertThat(paths()).containsExactly("banner", "n");
        assertThat(field("banner").size()).isEqualTo(Spread.of(5));
    }

    @Test
    void aTypedSizeReplacesTheAssumption() {
        select(new Selection.OfField(SITE, FieldPath.of("banner")));

        assertThat(box("Size in bytes").getPromptText()).isEqualTo("20 assumed");

        retype(box("Size in bytes"), "9");
        choose("Add to Size in bytes", "Limit that the rules enforce");
        write("50", 0);

        assertThat(field("banner").size()).isEqualTo(Spread.of(9).withWorst(new Spread.Limit(50)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            Anyone               | "anyone"
            Signed in            | "signedIn"
            Owner                | { "owner": "{likerId}" }
            Has a claim          | { "claim": "admin" }
            A document exists    | { "exists": "users/$uid" }
            Ask another document | { "document": "posts/{postId}", "owner": "authorId" }
            All of several       | { "all": ["signedIn", { "owner": "{likerId}" }] }
            Any of several       | { "any": [{ "owner": "{likerId}" }, { "claim": "admin" }] }
            Not                  | { "not": { "claim": "banned" } }
            A real account       | { "signedIn": true, "anonymous": false }
            An e-mail domain     | { "emailDomain": "example.com" }
            Custom rule          | { "custom": "false" }
            """)
    void aNewGrantOpensNothingUntilItIsTicked(String kind, String written) {
        Model closed = CollectionEdits.update(
                Forum.MODEL, Forum.POSTS.child("likes", "{likerId}"), likes -> likes.withAccess(Access.SERVERS_ONLY));
        now(() -> session.open(closed));
        select(Selection.of(Forum.POSTS.child("likes", "{likerId}")));
        choose("+ Add a grant", kind);

        assertThat(session.model()).isEqualTo(closed);

        tick(" may delete");

        assertThat(file()).contains("\"access\": { \"delete\": " + written + " }");
    }

    @Test
    void anUpdateGrantIsLimitedToFields() {
        select(Selection.of(SITE));
        choose("+ Add a grant", "Has a claim");
        enter("Claim", "role");
        enter("Value of the claim", "editor");
        tick(" may update");
        choose("Fields that it may change", "banner");

        assertThat(file())
                .contains("\"update\": { \"claim\": \"role\", \"equals\": \"editor\", \"fields\": [\"banner\"] }");
        assertThat(control("Claim role = editor, only banner may create", CheckBox.class)
                        .isDisabled())
                .isTrue();
    }

    @Test
    void deletingAsksWhenSomethingDependsOnIt() {
        select(new Selection.OfField(Forum.USERS, FieldPath.of("nick")));
        push("Delete");

        assertThat(lookup("Audit uses it").tryQuery()).isPresent();
        assertThat(session.model()).isEqualTo(Forum.MODEL);

        clickOn(lookup(".question .danger").queryButton());

        assertThat(Forum.field(Forum.USERS, "nick").find(session.model())).isEmpty();
        assertThat(session.selection()).isEqualTo(Selection.of(Forum.USERS));
    }

    @Test
    void aFieldIsTypedOrMovedIntoAnArrayOfMaps() {
        select(Selection.of(SITE));
        retype(box("New field"), "links: map[]\nlinks.url\ncaption\n");
        type(KeyCode.UP);
        push(KeyCode.SHORTCUT, KeyCode.CLOSE_BRACKET);

        assertThat(field("links").element().fields()).extracting(Field::name).containsExactly("url", "caption");

        push(KeyCode.SHORTCUT, KeyCode.OPEN_BRACKET);

        assertThat(field("links").element().fields()).extracting(Field::name).containsExactly("url");
        assertThat(paths()).endsWith("caption");
    }

    private List<String> paths() {
        return Lists.map(
                PlacedField.allOf(CollectionEdits.require(session.model(), SITE)),
                placed -> placed.path().toString());
    }

    private Field field(String name) {
        return FieldEdits.require(session.model(), FieldRef.top(SITE).child(name));
    }

    @Test
    void aGrantThatWouldNameAMissingFieldSaysWhatItNeeds() {
        select(Selection.of(Forum.POSTS.child("likes", "{likerId}")));

        assertThat(itemsOf(control("+ Add a grant", MenuButton.class)))
                .filteredOn(item -> item.isDisable() && item.getText() != null)
                .extracting(MenuItem::getText)
                .containsExactly("Member of a list (needs an array of strings)", "A field has a value (needs a field)");
    }
}
