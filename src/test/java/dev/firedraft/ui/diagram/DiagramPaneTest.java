package dev.firedraft.ui.diagram;

import static dev.firedraft.diagram.Blog.COMMENTS;
import static dev.firedraft.diagram.Blog.POSTS;
import static dev.firedraft.diagram.Blog.STATS;
import static dev.firedraft.diagram.Blog.USERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.diagram.Blog;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Colours;
import dev.firedraft.diagram.paint.Picture;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Variable;
import dev.firedraft.ui.session.Selection;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.MenuButton;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class DiagramPaneTest extends DiagramWindow {
    private void putOnClipboard(String text) {
        interact(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
    }

    private Map<Item, Box> boxes() {
        return read(() -> pane.tools().board().diagram().boxes());
    }

    private Color pixel(Point point) {
        Point inPane = viewport().toWindow(point);
        return read(() -> pane.snapshot(null, null).getPixelReader().getColor((int) inPane.x(), (int) inPane.y()));
    }

    @Test
    void aModelWithoutLayoutArrangesItselfAndIsNotEdited() throws TimeoutException {
        open(Blog.model());
        Map<Item, Box> arranged = boxes();
        assertThat(arranged).hasSize(6);
        assertThat(model()).isEqualTo(Blog.model());
        assertThat(session.undoLabelProperty().get()).isEmpty();

        interact(() -> session.edit(
                "Add", model -> CollectionEdits.add(model, USERS, "devices").model()));
        assertThat(boxes()).hasSize(7).containsAllEntriesOf(arranged);
    }

    @Test
    void arrangeIsOneUndoStep() throws TimeoutException {
        clickOn("#diagram-arrange");
        awaitIdle();
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void cardsAreCopiedToAnotherModelWithTheirChildrenAndVariables() throws TimeoutException {
        select(Selection.of(POSTS));
        shortcut(KeyCode.C);
        open(Model.named("Other"));
        shortcut(KeyCode.V);
        assertThat(paths()).hasSize(3).contains(POSTS.toString(), COMMENTS.toString());
        assertThat(model().variables()).extracting(Variable::name).containsExactly("users");
        assertThat(saved(COMMENTS).y() - saved(POSTS).y()).isEqualTo(380);
        assertOneUndoRestores(Model.named("Other"));
    }

    @Test
    void aDuplicateLandsOnFreeGround() {
        select(Selection.of(POSTS));
        shortcut(KeyCode.D);
        assertThat(selection().collections())
                .extracting(path -> path.segments().get(0))
                .containsExactly("posts2", "posts2", "posts2");
        Collection<Box> boxes = boxes().values();
        assertThat(boxes)
                .allSatisfy(box -> assertThat(boxes).filteredOn(box::overlaps).hasSize(1));
    }

    @Test
    void aFieldIsCutFromOneCardAndPastedOnAnother() {
        select(new Selection.OfField(USERS, FieldPath.of("address")));
        shortcut(KeyCode.X);
        select(Selection.of(STATS));
        shortcut(KeyCode.V);
        assertThat(fields(USERS)).doesNotContain("address");
        assertThat(fields(STATS)).containsExactly("posts", "address", "address.city", "address.zip");
    }

    @Test
    void aSampleDocumentGivesACardItsFieldsAndSizes() {
        putOnClipboard("{\"motto\": \"héllo\", \"formatVersion\": 3}");
        select(Selection.of(STATS));
        shortcut(KeyCode.V);
        assertThat(fields(STATS)).containsExactly("posts", "motto", "formatVersion");
        assertThat(field(STATS, "motto").size().typical()).isEqualTo(Amount.of(6));
        assertOneUndoRestores(Blog.placed());
    }

    @Test
    void aSamplePastedOnNothingBecomesACollection() {
        putOnClipboard("{\"total\": 3}");
        shortcut(KeyCode.V);
        enter("orders");
        assertThat(fields(PathTemplate.parse("orders/{orderId}"))).containsExactly("total");
    }

    @Test
    void textThatIsNoJsonIsRefusedWithItsPlace() {
        putOnClipboard("{\"a\": }");
        shortcut(KeyCode.V);
        assertThat(session.messageProperty().get()).contains("line 1, column 7");
        assertThat(model()).isEqualTo(Blog.placed());
    }

    @Test
    void aCollectionListsItsPatternsAndOneLightsItsSteps() {
        select(Selection.of(POSTS));
        pressButton("Latest posts · 40 R");
        assertThat(selection()).isEqualTo(new Selection.OfPattern("Latest posts"));
        assertThat(new String(read(pane::still).svg(), UTF_8))
                .contains(">1 · 20 reads<", ">2 · 20 reads<", ">steps of “Latest posts”");
        assertThat(pixel(card(USERS).box().corner().plus(215, -9))).isEqualTo(Color.web("#0969da"));
    }

    @Test
    void theCanvasFollowsTheThemeAndTheHeat() {
        Point blank = card(USERS).box().corner().plus(140, 22);
        assertThat(pixel(blank)).isEqualTo(Color.WHITE);
        MenuButton heat = lookup("#diagram-heat").query();
        interact(() -> heat.getItems().get(1).fire());
        assertThat(pixel(blank).getBlue()).isLessThan(pixel(blank).getRed() - 0.1);
        interact(() -> appearance.darkProperty().set(true));
        assertThat(pixel(blank).getBrightness()).isLessThan(0.4);
    }

    @Test
    void whatIsSelectedElsewhereComesIntoView() {
        interact(() -> session.edit("Move", model -> LayoutEdits.move(model, STATS, 9000, 9000)));
        select(Selection.of(STATS));
        assertThat(read(() -> pane.getLayoutBounds()
                        .contains(pane.boundsOf(Place.of(STATS)).orElseThrow())))
                .isTrue();
    }

    @Test
    void thePngHasTheWholeDiagramAtTwiceItsSize() throws IOException {
        Box page = new Picture(Diagram.of(Blog.placed()), read(pane::still).look()).page();
        BufferedImage image =
                ImageIO.read(new ByteArrayInputStream(read(pane::still).png()));
        assertThat(image.getWidth()).isEqualTo((int) Math.ceil(2 * page.width()));
        Point strip = card(STATS).box().corner().plus(120, 2).minus(page.corner());
        assertThat(image.getRGB((int) (2 * strip.x()), (int) (2 * strip.y())) & 0xFFFFFF)
                .isEqualTo(Colours.LIGHT.ink(Layout.Colour.BLUE).rgb());
    }
}
