package dev.firedraft.ui.command;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/** Menus and buttons that run commands and follow their state. */
public final class CommandControls {
    private CommandControls() {}

    public static MenuBar menuBar(Commands commands) {
        Map<String, Menu> menus = new LinkedHashMap<>();
        commands.bySection().forEach((section, entries) -> {
            Menu menu = menus.computeIfAbsent(section.menu(), name -> new Menu("_" + name));
            addGroup(menu.getItems(), Lists.map(entries, CommandControls::item));
        });
        menus.values()
                .forEach(menu -> menu.setOnShowing(event -> menu.getItems().forEach(CommandControls::refill)));
        MenuBar bar = new MenuBar();
        bar.getMenus().addAll(menus.values());
        return bar;
    }

    /** A menu item has one accelerator, so the scene gets the rest. */
    public static void addOtherShortcuts(Commands commands, Scene scene) {
        commands.all()
                .forEach(command -> command.shortcuts().stream()
                        .skip(1)
                        .forEach(keys -> scene.getAccelerators().put(keys, command::run)));
    }

    /** The items of the context menu for a selection. */
    public static List<MenuItem> itemsAbout(Commands commands, Selection selection) {
        List<MenuItem> items = new ArrayList<>();
        for (Section section : commands.bySection().keySet()) {
            addGroup(items, items(Lists.filter(commands.in(section), command -> command.isAbout(selection))));
        }
        return items;
    }

    public static List<MenuItem> items(List<Command> commands) {
        return Lists.map(commands, CommandControls::item);
    }

    /** Opens at the pointer, or for the menu key, with whatever the items then are. */
    public static void addContextMenu(Control owner, Supplier<List<MenuItem>> items) {
        ContextMenu menu = new ContextMenu();
        owner.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        owner.setOnContextMenuRequested(event -> {
            menu.getItems().setAll(items.get());
            menu.show(owner, event.getScreenX(), event.getScreenY());
            event.consume();
        });
    }

    public static Button button(String name, Runnable action) {
        return button(new Command(name, action));
    }

    public static Button button(Command command) {
        return button(command, command.name());
    }

    public static Button button(Command command, String label) {
        Button button = Views.firm(new Button(label));
        button.setMnemonicParsing(false);
        button.setAccessibleText(command.name());
        button.disableProperty().bind(command.enabled().map(enabled -> !enabled));
        button.setOnAction(event -> command.run());
        if (!command.shortcuts().isEmpty()) {
            Tooltip tip = new Tooltip();
            tip.textProperty().bind(command.title().map(title -> title + " (" + command.shortcutText() + ")"));
            button.setTooltip(tip);
        }
        return button;
    }

    /** With a separator between it and what is there already. */
    public static void addGroup(List<MenuItem> items, List<MenuItem> group) {
        if (!items.isEmpty() && !group.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        items.addAll(group);
    }

    private static MenuItem item(Entry entry) {
        return entry.match(CommandControls::commandItem, CommandControls::menu);
    }

    private static MenuItem menu(Submenu submenu) {
        Menu menu = new Menu(submenu.name());
        menu.setUserData(submenu);
        if (submenu.arrival() != null) {
            submenu.arrival().addListener((property, before, now) -> refill(menu));
        }
        return menu;
    }

    private static MenuItem commandItem(Command command) {
        MenuItem item = command.tick().map(CommandControls::tickedItem).orElseGet(MenuItem::new);
        item.setMnemonicParsing(false);
        item.textProperty().bind(command.title());
        item.disableProperty().bind(command.enabled().map(enabled -> !enabled));
        command.shortcuts().stream().findFirst().ifPresent(item::setAccelerator);
        item.setOnAction(event -> command.run());
        return item;
    }

    /** A check item would tick itself when chosen, whatever the command then did. */
    private static MenuItem tickedItem(ObservableValue<Boolean> ticked) {
        CheckMenuItem item = new CheckMenuItem();
        BooleanProperty state = new SimpleBooleanProperty();
        state.bind(ticked);
        state.subscribe(item::setSelected);
        item.selectedProperty().addListener((property, before, now) -> item.setSelected(state.get()));
        return item;
    }

    private static void refill(MenuItem item) {
        if (item instanceof Menu menu && menu.getUserData() instanceof Submenu submenu) {
            menu.getItems().setAll(items(submenu.commands().get()));
            menu.setDisable(Lists.all(menu.getItems(), MenuItem::isDisable));
        }
    }
}
