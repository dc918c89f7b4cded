package dev.firedraft.ui.form;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Narrows an open menu to the items that hold what is typed. Enter then takes the first that starts with it, or else the first. */
final class MenuFilter {
    /** A longer menu says that it can be filtered. */
    private static final int SHORT_MENU = 8;

    private final MenuButton button;
    private final Label caption = new Label();
    private final CustomMenuItem head = new CustomMenuItem(caption, false);
    private String typed = "";
    private boolean listening;

    MenuFilter(MenuButton button) {
        this.button = button;
        head.setDisable(true);
        // It is disabled so that the keys pass it by, and must not be dimmed for that.
        caption.parentProperty().addListener((property, before, row) -> {
            if (row != null) {
                row.setStyle("-fx-opacity: 1;");
            }
        });
        caption.setStyle("-fx-opacity: 1; -fx-text-fill: -color-fg-muted;");
        head.parentPopupProperty().addListener((property, before, popup) -> {
            if (popup != null && !listening) {
                listening = true;
                popup.addEventFilter(KeyEvent.KEY_TYPED, this::typed);
                popup.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
            }
        });
    }

    /** The items of a menu that is opening, under the line that shows what is typed. */
    List<MenuItem> over(List<MenuItem> items) {
        typed = "";
        caption.setText("Type to filter");
        head.setVisible(items.size() > SHORT_MENU);
        return Lists.insert(items, 0, head);
    }

    private void typed(KeyEvent event) {
        String letter = event.getCharacter();
        if (!letter.isEmpty() && !Character.isISOControl(letter.charAt(0)) && !(typed + letter).isBlank()) {
            narrow(typed + letter);
            event.consume();
        }
    }

    private void pressed(KeyEvent event) {
        if (!typed.isEmpty() && event.getCode() == KeyCode.BACK_SPACE) {
            narrow(typed.substring(0, typed.length() - 1));
            event.consume();
        } else if (!typed.isEmpty() && event.getCode() == KeyCode.SPACE) {
            // It would choose the item.
            event.consume();
        }
    }

    private void narrow(String text) {
        typed = text;
        List<String> words = List.of(text.toLowerCase(Locale.ROOT).split(" +", -1));
        List<MenuItem> items = Lists.filter(button.getItems(), item -> !item.equals(head));
        items.forEach(item -> show(item, words));
        List<MenuItem> left = Lists.filter(items, item -> item.isVisible() && !item.isDisable());
        caption.setText(text.isEmpty() ? "Type to filter" : (left.isEmpty() ? "Nothing has “" : "With “") + text + "”");
        head.setVisible(true);
        // The menu makes its rows anew in its next layout.
        ContextMenu popup = head.getParentPopup();
        popup.getScene().getRoot().applyCss();
        popup.getScene().getRoot().layout();
        // A long menu was pushed up to fit the screen, and comes back to its button as it shrinks.
        Bounds place = button.localToScreen(button.getLayoutBounds());
        popup.setAnchorY(place.getMaxY());
        Lists.first(left, item -> requireNonNullElse(item.getText(), "").regionMatches(true, 0, text, 0, text.length()))
                .or(() -> left.stream().findFirst())
                .map(MenuItem::getStyleableNode)
                .ifPresent(Node::requestFocus);
    }

    /** A submenu stays where the words that its own text lacks are in one of its items. */
    private static boolean show(MenuItem item, List<String> words) {
        String own = requireNonNullElse(item.getText(), "").toLowerCase(Locale.ROOT);
        List<String> rest = Lists.filter(words, word -> !own.contains(word));
        List<MenuItem> inner =
                item instanceof Menu menu ? Lists.filter(menu.getItems(), one -> show(one, rest)) : List.of();
        item.setVisible(rest.isEmpty() || !inner.isEmpty());
        return item.isVisible();
    }
}
