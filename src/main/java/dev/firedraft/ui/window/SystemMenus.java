package dev.firedraft.ui.window;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Section;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Puts the menus in the bar at the top of the screen, where macOS has them. */
final class SystemMenus {
    private SystemMenus() {}

    static void install(MenuBar bar, Scene scene) {
        bar.setUseSystemMenuBar(true);
        // The system's bar stays usable under a modal dialog.
        BooleanBinding underDialog = Bindings.createBooleanBinding(
                () -> Lists.any(Window.getWindows(), open -> open instanceof Stage dialog && dialog.getOwner() != null),
                Window.getWindows());
        for (Menu menu : bar.getMenus()) {
            menu.disableProperty().bind(underDialog);
            if (menu.getText().endsWith(Section.CLIPBOARD.menu())) {
                menu.getItems().forEach(item -> moveKeysToScene(item, scene));
            }
        }
    }

    /**
     * The system's bar also runs the item of a key that a text box has consumed, so a paste would come twice and
     * Backspace in a name would delete the selection. The scene gets only the keys that nothing has consumed.
     */
    private static void moveKeysToScene(MenuItem item, Scene scene) {
        KeyCombination keys = item.getAccelerator();
        if (keys != null) {
            item.setAccelerator(null);
            scene.getAccelerators().put(keys, item::fire);
        }
    }
}
