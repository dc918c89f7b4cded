package dev.firedraft.ui.window;

import static java.util.Objects.requireNonNull;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/**
 * Tabs in groups, on a strip that wraps where a tab pane would cut the last ones off. A pane is made when it is first
 * shown, and is out of the scene while it is hidden.
 */
final class Tabs extends BorderPane {
    /** What the strip says in place of a name that is too long for it. */
    private static final Map<String, String> SHORT_NAMES = Map.of(Workspace.PATTERNS, "Patterns");

    private final List<List<String>> groups;
    private final Map<String, Supplier<Node>> panes = new HashMap<>();
    private final List<ToggleButton> tabs = new ArrayList<>();
    private final StringProperty selected = new SimpleStringProperty();
    private final FlowPane strip = Views.styled(new FlowPane(), "tab-strip");

    /** {@code groups} has the name of every tab that can be added, in the strip's order. The first is shown first. */
    Tabs(String style, List<List<String>> groups) {
        this.groups = groups;
        selected.set(groups.get(0).get(0));
        getStyleClass().add(style);
        setTop(strip);
        setMinSize(0, 0);
    }

    void add(String name, Supplier<Node> pane) {
        if (Lists.none(groups, group -> group.contains(name))) {
            throw new IllegalArgumentException("No group of tabs has " + name);
        }
        panes.put(name, new Lazy<>(() -> framed(pane.get())));
    }

    /** A pane that needs more room than there is must not be drawn over its neighbours. */
    private static Node framed(Node pane) {
        StackPane frame = Views.styled(new StackPane(pane), "tab-pane-frame");
        frame.setAlignment(Pos.TOP_LEFT);
        frame.setMinSize(0, 0);
        Nodes.clipToBounds(frame);
        return frame;
    }

    /** Of those that have been added, in the strip's order. */
    List<String> names() {
        return Lists.flatMap(groups, this::added);
    }

    private List<String> added(List<String> group) {
        return Lists.filter(group, panes::containsKey);
    }

    ObservableValue<String> selected() {
        return selected;
    }

    /** Makes the strip and the first pane. */
    void start() {

        for (List<String> group : Lists.filter(Lists.map(groups, this::added), names -> !names.isEmpty())) {
            HBox box = Nodes.hbox("tab-group");
            if (!strip.getChildren().isEmpty()) {
                Nodes.append(box, Views.styled(new Region(), "tab-divider"));
            }
            group.forEach(name -> Nodes.append(box, tab(name)));
            Nodes.append(strip, box);
        }
        selected.subscribe(name -> setCenter(requireNonNull(panes.get(name)).get()));
    }

    private ToggleButton tab(String name) {
        ToggleButton tab = new ToggleButton(SHORT_NAMES.getOrDefault(name, name)) {
            // A second click would otherwise leave no tab selected.
            @Override
            public void fire() {
                selected.set(name);
                requestFocus();
            }
        };
        tabs.add(tab);
        tab.getStyleClass().setAll("strip-tab");
        tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
        selected.subscribe(now -> tab.setSelected(now.equals(name)));
        // The Tab key stops once on the strip, and the arrows move along it.
        tab.focusTraversableProperty().bind(tab.selectedProperty());
        Nodes.onKeys(tab, () -> step(tab, -1), KeyCode.LEFT);
        Nodes.onKeys(tab, () -> step(tab, 1), KeyCode.RIGHT);
        return tab;
    }

    private void step(ToggleButton from, int by) {
        tabs.get(Math.floorMod(tabs.indexOf(from) + by, tabs.size())).fire();
    }

    void focus(String name) {
        if (!panes.containsKey(name)) {
            throw new IllegalArgumentException("No tab is called " + name);
        }
        selected.set(name);
        focusContent();
    }

    void focusContent() {
        // A pane that has only just been put here has no skins and no size yet.
        applyCss();
        layout();
        Node content = ((Parent) getCenter()).getChildrenUnmodifiable().get(0);
        content.requestFocus();
        if (content.equals(getScene().getFocusOwner())) {
            Focus.first(content);
        }
    }
}
