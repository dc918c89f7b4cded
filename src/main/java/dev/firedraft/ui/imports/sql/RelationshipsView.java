package dev.firedraft.ui.imports.sql;

import static dev.firedraft.ui.form.Views.label;

import atlantafx.base.theme.Styles;
import dev.firedraft.importer.sql.design.Concern;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The foreign keys in a list, the questions about the selected one, and what the design then costs. */
final class RelationshipsView extends VBox {
    private final SqlImportViewModel wizard;
    private final ListView<Relationship> list = new ListView<>();
    private final Label title = label("", "relationship-title", "wrap");
    private final Label reason = label("", "notice", "tone-accent", "wrap");
    private final Label cost = label("", "running-cost", "wrap");
    private final ToggleGroup mappings = new ToggleGroup();
    /** Each fills one control from a relationship. The controls stay, so that the keyboard keeps its place. */
    private final List<Consumer<Relationship>> fillers = new ArrayList<>();

    RelationshipsView(SqlImportViewModel wizard) {
        this.wizard = wizard;
        Nodes.style(this, "sql-relationships", "sql.css");
        list.setAccessibleText("Relationships");
        list.setCellFactory(view -> new Cell());
        VBox detail = Nodes.vbox("relationship", title);
        Stream.of(Concern.values()).map(this::question).forEach(detail.getChildren()::add);
        reason.setMaxWidth(Double.MAX_VALUE);
        FlowPane options = Views.styled(new FlowPane(), "mappings");
        Stream.of(Mapping.values()).map(this::option).forEach(options.getChildren()::add);
        detail.getChildren().addAll(label("BECOMES", "section-name"), options, reason);
        ScrollPane scroll = Views.grow(new ScrollPane(detail));
        scroll.setFitToWidth(true);
        HBox sides = Nodes.hbox("sides", list, scroll);
        VBox.setVgrow(sides, Priority.ALWAYS);
        VBox.setVgrow(this, Priority.ALWAYS);
        getChildren().addAll(sides, cost);
        list.getSelectionModel().selectedItemProperty().subscribe(this::fill);
        wizard.outcome.subscribe(this::show);
    }

    private void show(SqlImportViewModel.Outcome outcome) {
        int selected = Math.max(0, list.getSelectionModel().getSelectedIndex());
        list.getItems().setAll(outcome.design().relationships());
        list.getSelectionModel().select(selected);
        cost.setText(outcome.sides().headline());
    }

    private void fill(@Nullable Relationship relationship) {
        if (relationship != null) {
            title.setText(relationship.key().label());
            reason.setText("Recommended: " + relationship.recommended().label().toLowerCase(Locale.ROOT) + ". "
                    + relationship.reason());
            fillers.forEach(filler -> filler.accept(relationship));
        }
    }

    private Node question(Concern concern) {
        CheckBox box = new CheckBox();
        box.setMnemonicParsing(false);
        box.setWrapText(true);
        box.setMinHeight(USE_PREF_SIZE);
        box.setAccessibleText(concern.label());
        box.setOnAction(event -> wizard.answer(selectedKey(), concern, box.isSelected()));
        Label evidence = label("", "muted", "evidence", "wrap");
        fillers.add(relationship -> {
            box.setText(relationship.wording(concern));
            box.setSelected(relationship.answer(concern).yes());
            evidence.setText((relationship.answer(concern).yes() ? "Yes. " : "No. ")
                    + relationship.answer(concern).evidence());
        });
        return Nodes.vbox("concern", box, evidence);
    }

    private Node option(Mapping mapping) {
        RadioButton button = new RadioButton(mapping.label());
        button.setToggleGroup(mappings);
        // The arrow keys select without an action event.
        button.selectedProperty().subscribe((before, now) -> {
            if (now && list.getSelectionModel().getSelectedItem().shape() != mapping) {
                wizard.choose(selectedKey(), mapping);
            }
        });
        fillers.add(relationship -> {
            Views.show(button, relationship.options().contains(mapping));
            button.setDisable(!button.isVisible());
            button.setSelected(relationship.shape() == mapping);
        });
        return button;
    }

    private ForeignKey selectedKey() {
        return list.getSelectionModel().getSelectedItem().key();
    }

    private static final class Cell extends WrappingCell<Relationship> {
        private final Label key = Views.grow(label(""));
        private final Label mapping = Nodes.firmLabel("", "chip");

        Cell() {
            Views.styled(line(), "relationship-row").getChildren().addAll(key, mapping);
            key.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        }

        @Override
        protected void show(Relationship relationship) {
            ForeignKey shown = relationship.key();
            boolean hasTwin = getListView().getItems().stream()
                    .map(Relationship::key)
                    .anyMatch(other -> !other.equals(shown)
                            && other.child().equals(shown.child())
                            && other.parent().equals(shown.parent()));
            key.setText(
                    hasTwin
                            ? shown.child() + "." + String.join("+", shown.columns())
                            : shown.child() + " → " + shown.parent());
            setAccessibleText(
                    relationship.key().label() + ": " + relationship.shape().label());
            mapping.setText(relationship.shape().label());
            mapping.getStyleClass().removeAll(Styles.ACCENT, Styles.WARNING);
            mapping.getStyleClass()
                    .add(relationship.shape() == relationship.recommended() ? Styles.ACCENT : Styles.WARNING);
        }
    }
}
