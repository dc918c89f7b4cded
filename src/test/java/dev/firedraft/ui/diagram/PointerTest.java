package dev.firedraft.ui.diagram;

import static dev.firedraft.diagram.Blog.COMMENTS;
import static dev.firedraft.diagram.Blog.FEED;
import static dev.firedraft.diagram.Blog.LIKES;
import static dev.firedraft.diagram.Blog.POSTS;
import static dev.firedraft.diagram.Blog.STATS;
import static dev.firedraft.diagram.Blog.USERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.diagram.Blog;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Handle;
import dev.firedraft.diagram.geometry.Alignment;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class PointerTest extends DiagramWindow {
    @Test
    void aDoubleClickAddsACollectionWhereItIsNamed() {
        doubleClick(at(1100, 325));
        enter("tags", "");
        assertThat(saved(PathTemplate.parse("tags/{tagId}"))).isEqualTo(Layout.Card.at(980, 300));
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void aDoubleClickBesideACardDoesNotCoverIt() {
        Box posts = card(POSTS).box();
        doubleClick(at(posts.right() + 60, posts.y() + 30));
        enter("tags", "");
        assertThat(card(PathTemplate.parse("tags/{tagId}")).box().overlaps(posts))
                .isFalse();
    }

    @Test
    void theHandleAddsASubcollectionBelow() {
        clickOn(at(Handle.SUBCOLLECTION.on(card(STATS)).centre()));
        enter("days", "");
        assertThat(saved(STATS.child("days", "{dayId}")).y())
                .isGreaterThan((int) card(STATS).box().bottom());
    }

    @Test
    void aDragChangesNothingUntilItEndsAndThenSnaps() {
        carry(header(STATS), header(STATS).add(83, -37));
        assertThat(model()).isEqualTo(Blog.placed());
        release(MouseButton.PRIMARY);
        assertThat(saved(STATS)).as("on the grid across, and level with posts").isEqualTo(Layout.Card.at(980, 0));
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void escapeCancelsADrag() {
        carry(header(STATS), header(POSTS));
        type(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void aCardDroppedInsideAnotherMovesUnderItAndPatternsFollow() {
        dragBetween(header(POSTS), row(USERS, "photoURL"));
        PathTemplate moved = USERS.child("posts", "{postId}");
        assertThat(paths())
                .contains(moved.toString(), moved + "/comments/{commentId}")
                .doesNotContain(POSTS.toString());
        assertThat(ModelFiles.text(model())).contains("\"create\": \"users/{userId}/posts/{postId}\"");
        assertThat(card(moved).box().y()).isGreaterThan(card(USERS).box().bottom());
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void aCardThatOnlyOverlapsAnotherStaysWhereItIsInTheTree() {
        List<String> before = paths();
        dragBetween(header(STATS), at(card(POSTS).box().right() - 8, 100));
        assertThat(paths()).isEqualTo(before);
        assertThat(card(STATS).box().overlaps(card(POSTS).box())).isTrue();
    }

    @Test
    void aFieldDraggedToACardRefersToIt() {
        dragBetween(row(FEED, "title"), header(LIKES));
        assertThat(field(FEED, "title").references()).isEqualTo(LIKES);
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void aMapDraggedToACardKeepsItsMembers() {
        dragBetween(row(USERS, "address"), header(POSTS));
        assertThat(model()).isEqualTo(Blog.placed());
        assertThat(session.messageProperty().get()).isEqualTo("A map cannot be a reference.");
    }

    @Test
    void fieldsAreReorderedAndNestedByDragging() {
        dragBetween(row(USERS, "name"), row(USERS, "photoURL").add(0, 7));
        dragBetween(row(USERS, "photoURL"), row(USERS, "address"));
        assertThat(fields(USERS))
                .containsExactly("name", "address", "address.city", "address.zip", "address.photoURL", "followers");
        dragBetween(row(USERS, "address.zip"), row(USERS, "name").add(0, -7));
        assertThat(fields(USERS)).startsWith("zip", "name");
    }

    @Test
    void aClickOnItsTypeOpensAMapWithoutAnEdit() {
        clickOn(row(USERS, "address").add(155, 0));
        assertThat(card(USERS).rows()).hasSize(6);
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void aDoubleClickRenamesInPlaceAndEveryUseFollows() {
        doubleClick(row(USERS, "name"));
        enter("displayName");
        doubleClick(header(USERS));
        enter("people");
        assertThat(field(COMMENTS, "authorName").copyOf().field()).isEqualTo(FieldPath.of("displayName"));
        assertThat(field(POSTS, "authorId").references().collectionId()).isEqualTo("people");
    }

    @Test
    void aClickElsewhereKeepsWhatWasTyped() {
        clickOn(at(Handle.FIELD.on(card(STATS)).centre()))
                .write("views: int", 0)
                .clickOn(at(1100, 500));
        assertThat(fields(STATS)).containsExactly("posts", "views");
    }

    @Test
    void aRubberBandAndShiftSelectSeveralWhichMoveAndAlignTogether() {
        dragBetween(at(1180, -30), at(700, 60));
        press(KeyCode.SHIFT).clickOn(header(USERS)).release(KeyCode.SHIFT);
        assertThat(selection().collections()).containsExactly(POSTS, STATS, USERS);
        dragBetween(header(POSTS), header(POSTS).add(0, -60));
        assertThat(Stream.of(USERS, POSTS, STATS).map(path -> saved(path).y())).containsExactly(-60, -60, -20);
        Model moved = model();
        interact(() -> pane.perform(tools -> tools.cards().align(Alignment.TOP)));
        assertThat(saved(STATS)).isEqualTo(Layout.Card.at(900, -60));
        assertOneUndoRestores(moved);
    }

    @Test
    void aClickOnALineSelectsTheFieldThatMakesIt() {
        clickOn(at(card(COMMENTS).boxOf(FieldPath.of("authorName")).corner().plus(-8, Card.ROW / 2)));
        assertThat(selection()).isEqualTo(new Selection.OfField(COMMENTS, FieldPath.of("authorName")));
    }

    @Test
    void theWheelZoomsAtThePointerAndSpacePans() {
        Point2D pointer = header(STATS);
        moveTo(pointer).press(KeyCode.CONTROL).scroll(3, VerticalDirection.UP).release(KeyCode.CONTROL);
        assertThat(viewport().zoom()).isNotEqualTo(1);
        assertThat(header(STATS).distance(pointer)).isLessThan(4);
        press(KeyCode.SPACE);
        dragBetween(pointer, pointer.add(-200, 50));
        release(KeyCode.SPACE);
        assertThat(header(STATS).distance(pointer.add(-200, 50))).isLessThan(5);
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void theMinimapGoesWhereItIsClickedAndFitComesBack() {
        Viewport fitted = viewport();
        moveTo(".minimap").moveBy(-40, -20).clickOn(MouseButton.PRIMARY);
        assertThat(read(() -> pane.tools().camera().visible().centre())
                        .distanceTo(card(USERS).box().centre()))
                .isLessThan(120);
        clickOn("#diagram-fit");
        assertThat(viewport()).isEqualTo(fitted);
    }

    @Test
    void theContextMenuColoursACardAndTakesOthersItems() {
        interact(() -> pane.setMoreMenuItems(place -> List.of(new MenuItem("Refactor " + place.describe()))));
        assertThat(menuAt(row(POSTS, "title")))
                .extracting(MenuItem::getText)
                .contains("Refactor posts/{postId} › title");
        Menu colours = (Menu) menuAt(header(STATS)).stream()
                .filter(item -> "Colour".equals(item.getText()))
                .findFirst()
                .orElseThrow();
        interact(() -> colours.getItems().stream()
                .filter(item -> item.getText().equals("Teal"))
                .forEach(MenuItem::fire));
        assertThat(saved(STATS).colour()).isEqualTo(Layout.Colour.TEAL);
    }

    private List<MenuItem> menuAt(Point2D screen) {
        return read(() -> {
            pane.lookup(".diagram-sheet")
                    .fireEvent(new ContextMenuEvent(
                            ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                            screen.getX(),
                            screen.getY(),
                            screen.getX(),
                            screen.getY(),
                            false,
                            null));
            return Window.getWindows().stream()
                    .filter(ContextMenu.class::isInstance)
                    .flatMap(menu -> ((ContextMenu) menu).getItems().stream())
                    .toList();
        });
    }
}
