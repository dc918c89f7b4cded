package dev.firedraft.ui.form;

import dev.firedraft.edit.line.LineCompletion;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.cell.TextFieldListCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Popup;
import javafx.stage.Screen;
import org.jspecify.annotations.Nullable;

/** Choices under a box: on a click or on Down, and as the user types. They stand for the whole text, or for the word at the caret. */
public final class Completion {
    private static final int MOST_ROWS = 9;
    private static final double ROW_EM = 2;
    private static final double FRAME = 4;

    private final TextInputControl field;
    private final Source source;
    private @Nullable Popup popup;
    private @Nullable ListView<String> list;
    /** Whether letters have come since the last offer. */
    private boolean typing;

    private interface Source {
        /** With {@code all}, the user has asked for them and is not typing. */
        List<String> choices(boolean all);

        void take(String choice);

        /** Whether the text goes on after a choice, so that Tab takes the first and stays in the box. */
        boolean goesOn();
    }

    private record Whole(TextInputControl field, Function<String, List<String>> texts, Runnable chosen)
            implements Source {
        @Override
        public List<String> choices(boolean all) {
            String wanted = all ? "" : field.getText().strip().toLowerCase(Locale.ROOT);
            List<String> matching = Lists.distinct(Lists.filter(
                    texts.apply(field.getText()),
                    choice -> choice.toLowerCase(Locale.ROOT).contains(wanted)));
            return matching.equals(List.of(field.getText())) ? List.of() : matching;
        }

        @Override
        public void take(String choice) {
            field.setText(choice);
            field.end();
            chosen.run();
        }

        @Override
        public boolean goesOn() {
            return false;
        }
    }

    private record Word(TextInputControl field, Supplier<LineCompletion> completion) implements Source {
        private LineCompletion.Choices atCaret() {
            return completion.get().after(field.getText(0, field.getCaretPosition()));
        }

        @Override
        public List<String> choices(boolean all) {
            LineCompletion.Choices found = atCaret();
            String typed = field.getText(found.start(), field.getCaretPosition());
            return found.words().equals(List.of(typed)) ? List.of() : found.words();
        }

        @Override
        public void take(String choice) {
            int end = field.getCaretPosition();
            while (end < field.getLength() && " ,])".indexOf(field.getText().charAt(end)) < 0) {
                end++;
            }
            field.replaceText(atCaret().start(), end, end == field.getLength() ? choice + " " : choice);
        }

        @Override
        public boolean goesOn() {
            return true;
        }
    }

    private Completion(TextInputControl field, Source source) {
        this.field = field;
        this.source = source;
    }

    public static void attach(TextInputControl field, Function<String, List<String>> choices, Runnable chosen) {
        new Completion(field, new Whole(field, choices, chosen)).listen();
    }

    /** For a step's line. */
    public static void attachToLine(TextInputControl field, Supplier<LineCompletion> completion) {
        new Completion(field, new Word(field, completion)).listen();
    }

    private void listen() {
        field.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            // A click into a line only places the caret.
            if (source.goesOn() && field.getLength() > 0) {
                hide();
            } else {
                offer(true);
            }
        });
        field.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            // The skin has not put the character in yet.
            if (!event.getCharacter().matches("[\\r\\n\\t\\e]?") && !event.isShortcutDown()) {
                typing = true;
                Platform.runLater(this::offerForTyping);
            }
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        field.focusedProperty().addListener((property, before, focused) -> hide());
        field.heightProperty().addListener((property, before, height) -> place());
    }

    /** Under the box or, where the screen has no room for that, above it, so that it never covers the typing. */
    private void place() {
        Bounds box = field.localToScreen(field.getLayoutBounds());
        if (popup == null || list == null || box == null) {
            return;
        }
        double bottom = Screen.getScreensForRectangle(box.getMinX(), box.getMinY(), 1, 1).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds()
                .getMaxY();
        double height = list.getPrefHeight() + FRAME;
        popup.setAutoFix(false);
        popup.setY(box.getMaxY() + height > bottom ? box.getMinY() - height : box.getMaxY());
    }

    /** Once for letters that come faster than they are drawn, and not at all where Enter has come after them. */
    private void offerForTyping() {
        if (typing) {
            typing = false;
            offer(false);
        }
    }

    private void offer(boolean all) {
        List<String> matching = field.getScene() == null || !field.isFocused() ? List.of() : source.choices(all);
        if (matching.isEmpty()) {
            hide();
            return;
        }
        ListView<String> shown = list == null ? newList() : list;
        double em = field.getFont().getSize();
        int longest = matching.stream().mapToInt(String::length).max().orElse(0);
        shown.getSelectionModel().clearSelection();
        shown.getItems().setAll(matching);
        shown.setFixedCellSize(Math.ceil(em * ROW_EM));
        shown.setPrefSize(
                Math.max(field.getWidth(), em * (Math.min(longest, 70) * 0.62 + 3)),
                Math.min(MOST_ROWS, matching.size()) * shown.getFixedCellSize() + 4);
        if (popup == null) {
            list = shown;
            popup = Popups.under(field, shown);
            popup.setOnHidden(event -> hide());
        }
        place();
    }

    private ListView<String> newList() {
        ListView<String> created = Views.styled(new ListView<>(), "completion");
        created.setFocusTraversable(false);
        created.setAccessibleText("Suggestions");
        created.setCellFactory(view -> {
            ListCell<String> cell = new TextFieldListCell<>();
            cell.setOnMouseClicked(event -> accept());
            return Views.legible(Views.styled(cell, "code"), cell.textProperty());
        });
        return created;
    }

    private void pressed(KeyEvent event) {
        KeyCode key = event.getCode();
        if (key == KeyCode.DOWN && list == null) {
            offer(true);
        }
        if (list != null && (key == KeyCode.DOWN || key == KeyCode.UP)) {
            int from = list.getSelectionModel().getSelectedIndex();
            int to = Math.floorMod(
                    key == KeyCode.DOWN ? from + 1 : Math.max(0, from) - 1,
                    list.getItems().size());
            list.getSelectionModel().select(to);
            list.scrollTo(Math.max(0, to - MOST_ROWS / 2));
            event.consume();
        } else if (key == KeyCode.ENTER || key == KeyCode.TAB) {
            boolean completes = key == KeyCode.TAB && source.goesOn() && !event.isShiftDown();
            if (completes) {
                offerForTyping();
            }
            typing = false;
            if (completes && list != null && list.getSelectionModel().isEmpty()) {
                list.getSelectionModel().selectFirst();
            }
            if (accept() && (completes || key == KeyCode.ENTER)) {
                event.consume();
            }
        } else if (key == KeyCode.LEFT || key == KeyCode.RIGHT || key == KeyCode.HOME || key == KeyCode.END) {
            hide();
        }
    }

    private boolean accept() {
        String choice = list == null ? null : list.getSelectionModel().getSelectedItem();
        hide();
        if (choice != null) {
            source.take(choice);
            if (source.goesOn() && field.getCaretPosition() == field.getLength()) {
                offer(false);
            }
        }
        return choice != null;
    }

    private void hide() {
        Popup open = popup;
        popup = null;
        list = null;
        if (open != null) {
            open.hide();
        }
    }
}
