package dev.firedraft.ui.sandbox;

import atlantafx.base.theme.Styles;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** What the panes on the sample data have in common. */
public final class Controls {
    private Controls() {}

    public static void style(Parent pane, String style, String sheet) {
        pane.getStylesheets().addAll(Views.STYLESHEET, Nodes.sheet(Controls.class, "sandbox.css"));
        Nodes.style(pane, style, sheet);
        pane.getStyleClass().add("sandbox");
    }

    /** A menu that shows its choice. */
    public static <T> MenuButton picker(
            String name,
            ObservableValue<T> chosen,
            Supplier<List<T>> choices,
            Function<T, String> text,
            Consumer<T> choose) {
        MenuButton button = Nodes.menuButton(
                "",
                name,
                () -> Lists.map(
                        choices.get(),
                        one -> Menus.ticked(text.apply(one), one.equals(chosen.getValue()), () -> choose.accept(one))));
        button.textProperty().bind(chosen.map(text));
        button.setMnemonicParsing(false);
        return Views.legible(button, button.textProperty());
    }

    /** Joined buttons of which one is always down. */
    public static <T> Node switcher(Property<T> chosen, List<T> choices, Function<T, String> text) {
        HBox bar = Nodes.hbox("switcher");
        for (T choice : choices) {
            ToggleButton button = Views.firm(new ToggleButton(text.apply(choice)));
            button.getStyleClass()
                    .add(
                            choice.equals(choices.get(0))
                                    ? Styles.LEFT_PILL
                                    : choice.equals(choices.get(choices.size() - 1))
                                            ? Styles.RIGHT_PILL
                                            : Styles.CENTER_PILL);
            chosen.subscribe(now -> button.setSelected(choice.equals(now)));
            button.setOnAction(event -> {
                chosen.setValue(choice);
                button.setSelected(true);
            });
            bar.getChildren().add(button);
        }
        return Views.firm(bar);
    }

    public static ScrollPane scroll(Node content) {
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.setMinSize(0, 0);
        return scroll;
    }

    /** A link to a document, which reads as its title and has its path as a tip. */
    public static Button link(SandboxState state, DocumentSchema schema, DocumentPath path, Runnable open) {
        String title = DatumWords.title(schema, state.data().get().getOrEmpty(path));
        Button link = link(title.isEmpty() ? path.id() : title, open);
        Views.tip(link, path::toString);
        return link;
    }

    /** One whose owner says when it is enabled. */
    public static Button button(String text, Runnable action) {
        Button button = Views.firm(new Button(text));
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button link(String text, Runnable action) {
        Button link = Views.styled(Views.link(text, action), "code");
        link.setMnemonicParsing(false);
        link.setMinWidth(0);
        return Views.legible(link, link.textProperty());
    }

    /** Scrolls just far enough for a part of the content to be seen, from its top. */
    public static void reveal(ScrollPane scroll, Node part) {
        scroll.applyCss();
        scroll.layout();
        double seen = scroll.getViewportBounds().getHeight();
        double hidden = scroll.getContent().getLayoutBounds().getHeight() - seen;
        Bounds place = part.getBoundsInParent();
        double top = Math.min(place.getMinY(), Math.max(scroll.getVvalue() * hidden, place.getMaxY() - seen));
        scroll.setVvalue(hidden <= 0 ? 0 : top / hidden);
    }

    public static Node waiting() {
        return empty("Making the sample data…");
    }

    public static Node empty(String text) {
        return new StackPane(Views.styled(Nodes.remark(text), "nothing"));
    }
}
