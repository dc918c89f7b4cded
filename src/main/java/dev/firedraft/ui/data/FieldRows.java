package dev.firedraft.ui.data;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.Literals;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Relations;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.ValueText;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.List;
import java.util.Optional;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One document's fields, with links along its references, and its copies and counters marked. */
record FieldRows(SandboxState state, DocumentSchema schema, Document document) {
    private static final int INDENT = 14;

    Node build() {
        GridPane grid = Views.styled(new GridPane(), "fields");
        ColumnConstraints name = new ColumnConstraints();
        name.setMinWidth(Region.USE_PREF_SIZE);
        ColumnConstraints value = new ColumnConstraints(0, 0, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        grid.getColumnConstraints().addAll(name, value);
        members(grid, document.data(), DatumWords.fieldsOf(schema, document), null, FieldPath.of(), 0);
        return grid;
    }

    /** {@code copy}, {@code count} or {@code sum}; empty for a field that holds its own value. */
    static String markOf(@Nullable Field field) {
        Derived derived = field == null ? null : field.derived();
        return derived != null
                ? derived.source().match(free -> "counter", count -> "count", sum -> "sum")
                : field != null && field.copyOf() != null ? "copy" : "";
    }

    /** The document that a value of this field names, if the data has it. */
    static Optional<DocumentPath> target(
            Datum value, @Nullable Field field, Document from, DocumentSchema schema, Dataset data) {
        return (value instanceof Datum.Pointer pointer
                        ? Optional.of(pointer.path())
                        : Optional.ofNullable(field)
                                .flatMap(Field::target)
                                .flatMap(schema.catalog()::document)
                                .flatMap(holder -> value.asId()
                                        .flatMap(id -> Relations.locate(
                                                id, holder.path(), from.path().segments(), data))))
                .filter(data::has);
    }

    /** @param at where the model declares the map, with an empty segment for an element or for a key that is data */
    private void members(
            GridPane grid, Datum.MapOf map, List<Field> declared, @Nullable Field entry, FieldPath at, int depth) {
        for (String key : DatumWords.keys(map.entries(), declared)) {
            Optional<Field> field = Field.find(declared, key);
            row(
                    grid,
                    key,
                    requireNonNull(map.entries().get(key)),
                    field.orElse(entry),
                    at.child(field.isPresent() ? key : ""),
                    depth);
        }
    }

    private void row(GridPane grid, String name, Datum value, @Nullable Field field, FieldPath at, int depth) {
        boolean opens = !value.mapEntries().isEmpty()
                || Lists.any(
                        value.arrayElements(),
                        element -> element instanceof Datum.MapOf
                                || target(element, field == null ? null : field.element())
                                        .isPresent());
        Label label = Views.label(StringUtils.abbreviate(name, 24), "code", "muted");
        GridPane.setMargin(label, new Insets(0, 0, 0, depth * INDENT));
        HBox marks = Nodes.hbox("marks");
        if (!markOf(field).isEmpty()) {
            marks.getChildren().add(Nodes.firmLabel(markOf(field), "chip", "copy"));
        }
        StackPane shown = new StackPane(
                opens
                        ? Views.label(
                                value instanceof Datum.MapOf
                                        ? ""
                                        : Figures.count(value.elements().size(), "element"),
                                "muted")
                        : leaf(value, field));
        shown.setAlignment(Pos.TOP_LEFT);
        if (field != null && takesExample(field)) {
            marks.getChildren()
                    .add(Views.styled(
                            Views.icon(
                                    Feather.EDIT_2,
                                    "Type an example of " + name,
                                    () -> askExample(shown, value, field, at)),
                            "quiet"));
        }
        grid.addRow(grid.getRowCount(), label, new HBox(Views.grow(shown), Views.firm(marks)));
        GridPane.setValignment(label, VPos.TOP);
        if (opens && value instanceof Datum.MapOf map) {
            members(
                    grid,
                    map,
                    field == null ? List.of() : field.fields(),
                    field == null ? null : field.values(),
                    at,
                    depth + 1);
        }
        for (int index = 0; opens && index < value.arrayElements().size(); index++) {
            row(
                    grid,
                    String.valueOf(index),
                    value.elements().get(index),
                    field == null ? null : field.element(),
                    at.child(""),
                    depth + 1);
        }
    }

    private Node leaf(Datum value, @Nullable Field field) {
        return target(value, field)
                .<Node>map(path ->
                        Controls.link(state, schema, path, () -> state.place().set(path.segments())))
                .orElseGet(
                        () -> Views.label(StringUtils.abbreviate(DatumWords.of(value), 300), "code", "wrap", "value"));
    }

    private Optional<DocumentPath> target(Datum value, @Nullable Field field) {
        return target(value, field, document, schema, state.data().get());
    }

    private static boolean takesExample(Field field) {
        return (field.type() == FieldType.STRING || field.type().isNumber())
                && markOf(field).isEmpty()
                && field.references() == null
                && field.allowed().isEmpty();
    }

    private void askExample(StackPane cell, Datum value, Field field, FieldPath at) {
        Node before = cell.getChildren().get(0);
        TextField box = new TextField(value instanceof Datum.Text text ? text.value() : DatumWords.of(value));
        box.setAccessibleText("Example of " + at.last());
        box.setOnAction(event -> state.session().attempt(() -> keep(box.getText(), field, at)));
        Nodes.onKeys(box, () -> cell.getChildren().setAll(before), KeyCode.ESCAPE);
        cell.getChildren().setAll(Views.legible(box, box.textProperty()));
        box.requestFocus();
        box.selectAll();
    }

    private void keep(String typed, Field field, FieldPath at) {
        Value example = field.type() == FieldType.STRING ? new Value.Text(typed) : ValueText.LITERAL.parse(typed);
        EditRefused.require(Literals.canHold(field, example), at.last() + " cannot hold " + example.describe() + ".");
        PathTemplate collection =
                schema.collectionOf(document.path()).orElseThrow().path();
        if (state.session()
                .edit(
                        "Add an example",
                        model -> FieldEdits.update(
                                model,
                                FieldRef.of(model, collection, at),
                                old -> old.withExamples(Lists.union(old.examples(), List.of(example)))))) {
            state.session().say("Kept " + example.describe() + " as an example of " + at.last() + ".");
        }
    }
}
