package dev.firedraft.ui.form;

import atlantafx.base.theme.Tweaks;
import dev.firedraft.ui.theme.Fonts;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Menus whose items are made when they open, so that they cost nothing while the user types. */
public final class Menus {
    private Menus() {}

    public static MenuButton button(String name, Supplier<List<MenuItem>> items) {
        MenuButton button = new MenuButton();
        button.setMnemonicParsing(false);
        button.setAccessibleText(name);
        button.addEventHandler(MenuButton.ON_SHOWING, new EventHandler<>() {
            private @Nullable MenuFilter filter;

            @Override
            public void handle(Event event) {
                filter = filter == null ? new MenuFilter(button) : filter;
                List<MenuItem> offered = items.get();
                button.getItems()
                        .setAll(
                                offered.isEmpty()
                                        ? List.of(disabled(item("Nothing to choose", () -> {}), true))
                                        : filter.over(offered));
            }
        });
        return Views.legible(button, button.textProperty());
    }

    /** Looks like a link, and reads {@code + clause}. */
    public static MenuButton adder(String text, Supplier<List<MenuItem>> items) {
        MenuButton button = Views.firm(Views.styled(button(text, items), "link", Tweaks.NO_ARROW));
        button.setText(text);
        return button;
    }

    public static MenuButton more(String name, Supplier<List<MenuItem>> items) {
        MenuButton button = Views.firm(Views.styled(button(name, items), "icon", Tweaks.NO_ARROW));
        button.setGraphic(new FontIcon(Feather.MORE_HORIZONTAL));
        return button;
    }

    public static MenuItem item(String text, Runnable action) {
        return prepared(new MenuItem(text), action);
    }

    public static MenuItem submenu(String text, List<MenuItem> items) {
        Menu menu = new Menu(text);
        menu.setStyle(Fonts.styleFor(text));
        menu.setMnemonicParsing(false);
        menu.getItems().setAll(items);
        return menu;
    }

    public static MenuItem ticked(String text, boolean ticked, Runnable action) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setSelected(ticked);
        return prepared(item, action);
    }

    public static MenuItem disabled(MenuItem item, boolean disabled) {
        item.setDisable(disabled);
        return item;
    }

    private static MenuItem prepared(MenuItem item, Runnable action) {
        item.setStyle(Fonts.styleFor(item.getText()));
        item.setMnemonicParsing(false);
        // The action may remove the button whose menu is still closing.
        item.setOnAction(event -> Platform.runLater(action));
        return item;
    }
}
