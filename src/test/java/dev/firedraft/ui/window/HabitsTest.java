package dev.firedraft.ui.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.ui.form.LineArea;
import dev.firedraft.ui.session.Selection;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.application.Application;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.javafx.FontIcon;

class HabitsTest extends WholeWindow {
    private Path openChat() throws IOException {
        Path file =
                Files.copy(Path.of("sample-models/google/chat.firedraft.json"), folder.resolve("chat.firedraft.json"));
        open(file);
        return file;
    }

    @Test
    void controlKReachesACollectionAFieldAPatternAndACommand() throws IOException {
        openChat();
        PathTemplate messages = PathTemplate.parse("groups/{groupId}/messages/{messageId}");

        goTo("messages");
        assertThat(read(session()::selection)).isEqualTo(Selection.of(messages));
        goTo("messages.sent");
        assertThat(read(session()::selection)).isEqualTo(new Selection.OfField(messages, FieldPath.of("sentTime")));
        goTo("send a");
        assertThat(read(session()::selection)).isEqualTo(new Selection.OfPattern("Send a message"));
        goTo("rules");
        awaitText("match /groups/{groupId}");
        goTo("scenario large");
        assertThat(read(session().scenarioProperty()::get)).isEqualTo("Large");

        shortcut(KeyCode.K);
        typeText("zzzz");
        awaitText("Nothing has that name.");
        type(KeyCode.ESCAPE);
        assertThat(texts()).doesNotContain("Nothing has that name.");
        assertThat(isUnsaved()).isFalse();
    }

    @Test
    void theDiagramHasTheKeyboardAfterAClickAndItsMenuKeepsTheArrows() throws IOException {
        openChat();
        Node sheet = read(() -> visibleIn(stage)
                .filter(node -> node.getClass().getSimpleName().equals("Sheet"))
                .findFirst()
                .orElseThrow());
        Point2D corner = read(() -> sheet.localToScreen(4, 4));
        clickOn(corner);
        assertThat(read(() -> stage.getScene().getFocusOwner())).isSameAs(sheet);

        rightClickOn(corner);
        type(KeyCode.RIGHT, KeyCode.ESCAPE);
        assertThat(read(session()::selection)).isEqualTo(Selection.nothing());
        assertThat(read(sheet::getScene)).isNotNull();
    }

    @Test
    void theScrollThumbOfTheFindingsIsRightBeforeTheyAreScrolled() {
        open(Path.of("src/main/resources/dev/firedraft/lessons/08-summaries/start.firedraft.json")
                .toAbsolutePath());
        awaitText("queries reviews once for each parent");
        ListView<?> findings = control("Findings", ListView.class);
        ScrollBar bar = read(() -> (ScrollBar) findings.lookup(".scroll-bar:vertical"));
        // Five rows, of which more than one is in sight.
        assertThat(read(bar::getVisibleAmount)).isGreaterThan(0.2);
    }

    @Test
    void f2RenamesFromTheOutline() throws IOException {
        openChat();
        goTo("messages");
        ListView<?> outline = control("Outline", ListView.class);
        now(outline::requestFocus);
        type(KeyCode.F2);
        enter("posts");

        assertThat(model().collections().get(2).path()).hasToString("groups/{groupId}/posts/{postId}");
    }

    @Test
    void aStepKeepsTheKeyboardWhenItsKindChangesAndHasOneNumberEverywhere() throws IOException {
        openChat();
        goTo("See the list");
        LineArea line = control("Line of step 1", LineArea.class);
        retype("Line of step 1", "get groups/{groupId}/messages");
        type(KeyCode.ENTER);
        assertThat(read(() -> stage.getScene().getFocusOwner()))
                .isSameAs(control("Line of step 1", LineArea.class))
                .isNotSameAs(line);

        goTo("Send a message");
        control("Actions of step 3", MenuButton.class);
        Path picture = folder.resolve("lit.svg");
        choosers.willChoose(picture);
        command("Save Diagram as SVG…");
        assertThat(picture).content(UTF_8).contains(">2 · 1 write<", ">3 · 1 write<");
    }

    @Test
    void theNextRunStartsAsThisOneEnded() throws IOException {
        Path file = openChat();
        command("Dark Theme");
        command("Bottom Panel");
        drag(".dock-left > .dock-handle", MouseButton.PRIMARY).dropBy(-50, 0);
        double outline = widthOfOutline();
        assertThat(outline).isBetween(190.0, 205.0);
        now(() -> {
            stage.setX(40);
            stage.setY(30);
            stage.setMinWidth(0);
            stage.setMinHeight(0);
            stage.setWidth(1200);
            stage.setHeight(700);
        });
        command("Quit");
        await("the window to close", () -> !stage.isShowing());
        settle();

        launch(null);
        assertThat(read(() -> List.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight())))
                .containsExactly(40.0, 30.0, 1200.0, 700.0);
        assertThat(read(Application::getUserAgentStylesheet)).contains("dark");
        clickOn(control("Open " + file, Node.class));
        awaitText("See the list of chats");
        assertThat(widthOfOutline()).isEqualTo(outline);
        assertThat(texts()).doesNotContain("Findings");
    }

    @Test
    void iconsFollowThePresentationZoomAndNothingElse() throws IOException {
        Files.delete(openChat());
        awaitText("has been deleted or moved");
        assertThat(iconSizes()).containsOnly(14);
        goTo("zoom 150");
        assertThat(iconSizes()).containsOnly(21);
        goTo("zoom 100");
        assertThat(iconSizes()).containsOnly(14);
    }

    @Test
    void nothingOfTheModelBeforeIsShownWithANewOne() throws IOException {
        openChat();
        awaitText("See the list of chats");
        String bill = read(() -> session().review().analysis().bill().shownTotal());
        assertThat(texts()).contains(bill);

        List<String> atOnce = read(() -> {
            bench.commands().named("New Model").run();
            return visibleIn(stage)
                    .filter(Labeled.class::isInstance)
                    .map(label -> ((Labeled) label).getText())
                    .toList();
        });
        assertThat(atOnce).contains("Untitled").doesNotContain(bill, "See the list of chats");
        awaitText("+ Add a collection");
        awaitText("Nothing to check yet");
        assertThat(texts()).contains("$0.00");
    }

    @Test
    void damagedSettingsDoNotStopTheWindow() throws IOException {
        kill();
        Files.writeString(settingsFolder.resolve("settings.json"), "{ \"dark\": tr");
        launch(null);
        awaitText("New Model");
        command("Dark Theme");
        assertThat(settingsFolder.resolve("settings.json")).content(UTF_8).contains("\"dark\" : true");
    }

    @Test
    void picturesAreSavedEvenIfTheUserQuitsAtOnce() throws IOException {
        openChat();
        Path svg = folder.resolve("chat.svg");
        Path png = folder.resolve("chat.png");
        choosers.willChoose(svg);
        command("Save Diagram as SVG…");
        assertThat(choosers.suggestedName()).isEqualTo("chat.svg");
        assertThat(svg).content(UTF_8).contains(">participants<", ">messages<");

        choosers.willChoose(png);
        AtomicBoolean writtenBeforeClosing = new AtomicBoolean();
        now(() -> {
            stage.setOnHidden(event -> writtenBeforeClosing.set(Files.exists(png)));
            bench.commands().named("Save Diagram as PNG…").run();
            bench.commands().named("Quit").run();
        });
        await("the window to close", () -> !stage.isShowing());
        assertThat(writtenBeforeClosing).isTrue();

        BufferedImage image = ImageIO.read(png.toFile());
        Matcher width = Pattern.compile("width=\"([\\d.]+)\"").matcher(Files.readString(svg));
        assertThat(width.find()).isTrue();
        assertThat((double) image.getWidth()).isCloseTo(2 * Double.parseDouble(width.group(1)), within(2.0));
        assertThat(IntStream.of(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                        .distinct()
                        .count())
                .as("shades of smoothed text")
                .isGreaterThan(100);
    }

    private void goTo(String words) {
        shortcut(KeyCode.K);
        enter(words);
    }

    private List<Integer> iconSizes() {
        return read(() -> visibleIn(stage)
                .filter(FontIcon.class::isInstance)
                .map(icon -> ((FontIcon) icon).getIconSize())
                .toList());
    }

    private double widthOfOutline() {
        return read(
                () -> stage.getScene().lookup(".dock-left").getLayoutBounds().getWidth());
    }
}
