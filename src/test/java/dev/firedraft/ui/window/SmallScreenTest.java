package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Section;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A window of 1280 × 720, less a title bar, with a lesson open. */
class SmallScreenTest extends WholeWindow {
    @BeforeEach
    void openALesson() {
        now(() -> {
            stage.setMinWidth(0);
            stage.setMinHeight(0);
            stage.setWidth(1280);
            stage.setHeight(696);
        });
        awaitText("13 lessons");
        now(() -> bench.commands().bySection().get(Section.LEARN).stream()
                .flatMap(entry -> entry.match(Stream::of, menu -> menu.commands().get().stream()))
                .filter(command -> command.name().contains("Arrays and maps"))
                .forEach(Command::run));
        awaitText("Move comments to a subcollection");
    }

    @Test
    void everyTabIsWholeAndOnOneLine() {
        List<Bounds> tabs = placesOf(".centre-tabs .strip-tab");
        Bounds centre = placesOf(".centre-tabs").get(0);

        assertThat(tabs)
                .hasSameSizeAs(bench.commands().in(Section.TABS))
                .allMatch(tab ->
                        centre.contains(tab) && tab.getMinY() == tabs.get(0).getMinY());
    }

    @Test
    void twoFindingsAreWhole() {
        Bounds panel = placesOf(".bottom-tabs").get(0);

        assertThat(placesOf(".finding-line")).filteredOn(panel::contains).hasSizeGreaterThan(1);
    }

    @Test
    void theShortcutsFollowTheStripAndASecondClickKeepsATab() {
        List<String> names = Lists.map(bench.commands().in(Section.TABS), Command::name);
        ToggleButton rules = control("Rules", ToggleButton.class);

        shortcut(KeyCode.valueOf("DIGIT" + (names.indexOf("Rules") + 1)));
        assertThat(read(rules::isSelected)).isTrue();
        pressButton("Rules");

        assertThat(read(rules::isSelected)).isTrue();
        assertThat(texts()).contains("rules_version");
    }

    @Test
    void theArrowsMoveAlongTheStripAcrossGroups() {
        pressButton("Rules");

        type(KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.LEFT);

        assertThat(read(control("Estimates", ToggleButton.class)::isSelected)).isTrue();
    }

    private List<Bounds> placesOf(String selector) {
        return read(() -> {
            Set<Node> found = stage.getScene().getRoot().lookupAll(selector);
            return visibleIn(stage)
                    .filter(found::contains)
                    .map(node -> node.localToScene(node.getLayoutBounds()))
                    .toList();
        });
    }
}
