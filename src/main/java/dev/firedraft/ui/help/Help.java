package dev.firedraft.ui.help;

import static dev.firedraft.ui.form.Views.label;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.theme.AppIcon;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** About Firedraft, and its keys. */
public final class Help {
    private record Key(String does, String keys) {}

    private static final List<Key> DIAGRAM = List.of(
            new Key("Add a collection, a subcollection", "C, S"),
            new Key("Add fields, a note", "F, N"),
            new Key("Make a reference", "R"),
            new Key("Move under another collection", "M"),
            new Key("Collapse or open", "E"),
            new Key("Select", "Arrows"),
            new Key("Move a card or a field", "Alt+Arrows"),
            new Key("Into a card's fields, and out", "Enter, Esc"),
            new Key("Context menu", "Shift+F10"));
    private static final int COLUMNS = 3;

    private Help() {}

    /** For a report of a fault. */
    public static String versions() {
        return "Firedraft " + requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(not packaged)")
                + ", Java " + System.getProperty("java.version") + ", JavaFX " + System.getProperty("javafx.version")
                + ", " + System.getProperty("os.name") + " " + System.getProperty("os.arch");
    }

    public static void showAbout(Dialogs dialogs) {
        Modal modal = dialogs.modal("About Firedraft");
        VBox words = Views.grow(Nodes.vbox(
                "modal-field",
                label("A workbench for designing Cloud Firestore databases.", "wrap"),
                Nodes.remark(versions())));
        modal.add(
                Nodes.hbox("modal-line", AppIcon.view(56), words),
                Nodes.remark(
                        "Free software under the Apache License 2.0. It collects nothing about you or your models, and is not a Google product."),
                Nodes.remark(
                        "Set in Inter and JetBrains Mono, by their projects' authors, under the SIL Open Font License 1.1."));
        modal.dismissal("Close");
        modal.show();
    }

    /** The menus' shortcuts come from the commands themselves, so the list cannot fall behind. */
    public static void showShortcuts(Dialogs dialogs, Commands commands) {
        Map<String, List<Key>> groups = new LinkedHashMap<>();
        for (Section section : commands.bySection().keySet()) {
            commands.in(section).stream()
                    .filter(command -> !command.shortcuts().isEmpty())
                    .forEach(command -> groups.computeIfAbsent(section.menu(), menu -> new ArrayList<>())
                            .add(new Key(command.name(), command.shortcutText())));
        }
        groups.put("On the diagram", DIAGRAM);
        int lines = groups.values().stream().mapToInt(keys -> keys.size() + 1).sum();
        List<VBox> columns =
                Stream.generate(() -> Views.grow(new VBox())).limit(COLUMNS).toList();
        int placed = 0;
        for (Map.Entry<String, List<Key>> group : groups.entrySet()) {
            int size = group.getValue().size() + 1;
            List<Node> column =
                    columns.get((placed + size / 2) * COLUMNS / lines).getChildren();
            column.add(label(group.getKey(), "menu-name"));
            group.getValue()
                    .forEach(key ->
                            column.add(new HBox(label(key.does()), Views.gap(), Nodes.firmLabel(key.keys(), "muted"))));
            placed += size;
        }
        Modal modal = dialogs.modal("Keyboard shortcuts").wide();
        modal.add(Nodes.hbox("shortcuts", columns.toArray(Node[]::new)));
        modal.dismissal("Close");
        modal.show();
    }
}
