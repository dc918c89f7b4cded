package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What can be told without macOS: where the keys go, and when the menus are off. */
class SystemMenusTest extends WholeWindow {
    private MenuBar bar;

    @BeforeEach
    void install() {
        bar = lookup(".menu-bar").query();
        now(() -> SystemMenus.install(bar, stage.getScene()));
    }

    @Test
    void onlyTheEditMenuGivesItsKeysToTheScene() throws FileProblem {
        open(Model.named("Before"));
        edit(model -> model.withName("After"));

        shortcut(KeyCode.Z);

        assertThat(model().name()).isEqualTo("Before");
        assertThat(bar.getMenus().get(1).getItems()).allMatch(item -> item.getAccelerator() == null);
        assertThat(bar.getMenus().get(0).getItems()).anyMatch(item -> item.getAccelerator() != null);
    }

    @Test
    void theMenusAreOffUnderADialog() {
        command("About Firedraft");
        assertThat(bar.getMenus()).allMatch(Menu::isDisable);

        pressButton("Close");
        assertThat(bar.getMenus()).noneMatch(Menu::isDisable);
    }
}
