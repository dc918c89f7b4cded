package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class MenuKeyTest extends WholeWindow {
    @Test
    void shiftF10OpensTheMenuOfTheSelectedCard() throws FileProblem {
        open(Models.billingExample());
        shortcut(KeyCode.K);
        enter("groups");

        push(new KeyCodeCombination(KeyCode.F10, KeyCombination.SHIFT_DOWN));

        await("the context menu", () -> !openMenus().isEmpty());
        assertThat(read(() -> Lists.map(openMenus().get(0).getItems(), MenuItem::getText)))
                .contains("Add Subcollection", "Refactor");
    }

    private static List<ContextMenu> openMenus() {
        return Window.getWindows().stream()
                .filter(ContextMenu.class::isInstance)
                .map(ContextMenu.class::cast)
                .toList();
    }
}
