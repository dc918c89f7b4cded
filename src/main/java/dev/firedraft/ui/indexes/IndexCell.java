package dev.firedraft.ui.indexes;

import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One index: its kind, what it covers over why it is there, and its size. A click selects a pattern that needs it. */
final class IndexCell extends WrappingCell<IndexEntry> {
    private final Label kind = Views.firm(new Label());
    private final Label fields = Views.label("", "pane-title", "wrap");
    private final Label reason = Nodes.remark("");
    private final Label size = Views.firm(new Label());

    private final Button toPattern;
    private final Predicate<CompositeIndex> fitsPattern;

    IndexCell(
            Consumer<String> selectPattern,
            Predicate<CompositeIndex> fitsPattern,
            Consumer<CompositeIndex> makePattern) {
        this.fitsPattern = fitsPattern;
        toPattern = CommandControls.button(
                "Make a Pattern", () -> Optional.ofNullable(getItem().kept()).ifPresent(makePattern));
        Nodes.append(
                Views.styled(line(), "index-line"),
                Nodes.hbox("index-kind", kind),
                Views.grow(new VBox(fields, reason)),
                toPattern,
                Nodes.hbox("index-size", size));
        setOnMouseClicked(event -> {
            if (!isEmpty()) {
                getItem().neededBy().stream().findFirst().ifPresent(selectPattern);
            }
        });
    }

    @Override
    protected void show(IndexEntry entry) {
        kind.setText(entry.kind());
        kind.getStyleClass().setAll("label", "chip", entry.neededBy().isEmpty() ? "plain" : "accent");
        fields.setText(entry.group() + "  (" + entry.fields() + ")");
        reason.setText(entry.reason());
        Views.show(toPattern, entry.neededBy().isEmpty() && entry.kept() != null && fitsPattern.test(entry.kept()));
        size.setText(entry.bytes().typical() == 0 ? "–" : entry.bytes().asBytes());
        setAccessibleText(entry.kind() + " " + fields.getText() + ". " + entry.reason() + ". " + size.getText());
    }
}
