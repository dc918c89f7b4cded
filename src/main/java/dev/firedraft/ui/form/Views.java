package dev.firedraft.ui.form;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.ui.theme.Fonts;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Layout and plain controls, in the forms' style. */
public final class Views {
    public static final String STYLESHEET =
            requireNonNull(Views.class.getResource("form.css")).toExternalForm();

    private Views() {}

    public static VBox column(Node... children) {
        return styled(new VBox(children), "column");
    }

    public static HBox line(Node... children) {
        return styled(new HBox(children), "line");
    }

    /** A list whose wrapped lines start under the text, not under the bullet. */
    public static VBox bullets(List<String> items) {
        VBox list = styled(new VBox(), "bullets");
        items.forEach(item -> list.getChildren().add(new HBox(firm(label("•", "bullet")), label(item, "wrap"))));
        return list;
    }

    /** A line that wraps. */
    public static FlowPane flow(Node... children) {
        FlowPane flow = styled(new FlowPane(children), "flow");
        flow.setPrefWrapLength(0);
        return grow(flow);
    }

    /** A control with its label above it, to share a line with others. */
    public static VBox stacked(String label, Region control) {
        control.setMaxWidth(Double.MAX_VALUE);
        return grow(styled(new VBox(label(label, "muted"), control), "stacked"));
    }

    public static Region gap() {
        return grow(new Region());
    }

    /** Takes the room that is left in a line, and shares it equally with others that do. */
    public static <T extends Region> T grow(T region) {
        HBox.setHgrow(region, Priority.ALWAYS);
        region.setMinWidth(0);
        region.setPrefWidth(0);
        region.setMaxWidth(Double.MAX_VALUE);
        return region;
    }

    /** Never gives up room to what stands beside it. */
    public static <T extends Region> T firm(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    /** With the style {@code code} it has the code font, and with {@code wrap} it takes the lines that it needs. */
    public static Label label(String text, String... styles) {
        Label label = styled(new Label(text), styles);
        if (label.getStyleClass().contains("wrap")) {
            label.setWrapText(true);
            label.setMinHeight(Region.USE_PREF_SIZE);
        }
        return legible(label, label.textProperty());
    }

    public static Label hint(String text) {
        return label(text, "muted", "small", "wrap");
    }

    public static Button link(String text, Runnable action) {
        Button link = styled(new Button(text), "link");
        link.setMnemonicParsing(false);
        link.setAccessibleText(text);
        link.setOnAction(event -> action.run());
        return legible(link, link.textProperty());
    }

    public static Button icon(Ikon icon, String name, Runnable action) {
        Button button = firm(styled(new Button("", new FontIcon(icon)), "icon"));
        button.setAccessibleText(name);
        tip(button, () -> name);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** Made when the pointer arrives: a tooltip is a window, and a form has dozens of controls that could have one. */
    public static void tip(Control control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_ENTERED, event -> control.setTooltip(new Tooltip(text.get())));
    }

    public static <T extends Node> T styled(T node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    /** Whether a node is this one or lies inside it. */
    public static boolean holds(Node outer, @Nullable Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).anyMatch(outer::equals);
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Gives a control a font that has the letters of its text: the code font where it is styled as code. */
    public static <T extends Node> T legible(T node, ObservableValue<String> text) {
        Runnable choose = () -> {
            boolean code = node.getStyleClass().contains("code");
            String family = Fonts.showing(requireNonNullElse(text.getValue(), ""), code ? Fonts.code() : "");
            node.setStyle(family.isEmpty() ? "" : "-fx-font-family: '" + family + "';");
        };
        text.addListener((property, before, now) -> choose.run());
        node.getStyleClass().addListener((InvalidationListener) styles -> choose.run());
        choose.run();
        return node;
    }
}
