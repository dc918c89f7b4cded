package dev.firedraft.ui.access;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.access.CellEditor;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Callers against collections and operations. A cell opens its grants under its row. */
final class MatrixView extends BorderPane {
    private static final double CALLER_SHARE = 15;

    /** In letters, and twice that in a wide window. Longer words go under the row, where they have all its width. */
    private static final int LONGEST_CELL = 44;

    /** The rows above and below the editor are made anew on each edit, so that the editor keeps the keyboard. */
    private final VBox above = new VBox();

    private final VBox below = new VBox();
    private final ObjectProperty<Optional<Grant>> filter = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanBinding wide = widthProperty().greaterThan(1000);
    private final Session session;
    private final Form form;
    private final VBox editor;
    private final ScrollPane scroll;
    private @Nullable Cell open;

    private record Cell(PathTemplate collection, Grant caller, Operation operation, List<Integer> positions) {}

    MatrixView(Session session) {
        this.session = session;
        form = new Form(session);
        GridPane heads = row("heads");
        for (Operation operation : Operation.values()) {
            heads.add(Views.label(Words.of(operation), "section-name"), columnOf(operation), 0);
        }
        editor = form.when(
                () -> Optional.ofNullable(open)
                        .filter(cell ->
                                form.model().collection(cell.collection()).isPresent()),
                cell -> cell.map(this::editor).orElseGet(form::group));
        setTop(heads);
        scroll = Controls.scroll(new VBox(above, editor, below));
        setCenter(scroll);
        setMinSize(0, 0);
        form.refresh();
        filter.subscribe(() -> choose(null));
        wide.subscribe((before, now) -> Platform.runLater(this::show));
        Reviews.whileShowing(session, this, review -> show());
    }

    Node filterPicker() {
        return Controls.picker(
                "Caller to show",
                filter,
                () -> Lists.insert(Lists.map(matrix().callers(), Optional::of), 0, Optional.<Grant>empty()),
                caller -> caller.map(CellWords::nameOf).orElse("Every caller"),
                filter::set);
    }

    private AccessMatrix matrix() {
        return new AccessMatrix(session.review().analysis().policy());
    }

    private void choose(@Nullable Cell cell) {
        open = cell;
        form.refresh();
        show();
        if (cell != null) {
            Controls.reveal(scroll, editor);
            Focus.first(editor);
        }
    }

    private void show() {
        AccessMatrix matrix = matrix();
        List<Grant> callers = matrix.callers();
        above.getChildren().clear();
        below.getChildren().clear();
        VBox part = above;
        for (CollectionDef collection : matrix.policy().schema().catalog().collections()) {
            List<AccessMatrix.Entry> entries = matrix.of(collection);
            Predicate<Grant> isOpen = caller -> open != null
                    && open.collection().equals(collection.path())
                    && open.caller().equals(caller);
            List<Grant> listed = Lists.filter(
                    callers,
                    caller -> isOpen.test(caller)
                            || filter.get().equals(Optional.of(caller))
                            || (Lists.any(entries, entry -> entry.caller().equals(caller))
                                    && filter.get()
                                            .map(chosen -> matrix.counts(chosen, caller))
                                            .orElse(true)));
            part.getChildren()
                    .add(heading(
                            collection, entries.isEmpty(), Lists.filter(callers, caller -> !listed.contains(caller))));
            for (Grant caller : listed) {
                part.getChildren()
                        .add(cells(
                                collection,
                                caller,
                                Lists.filter(entries, entry -> entry.caller().equals(caller))));
                part = isOpen.test(caller) ? below : part;
            }
        }
        if (above.getChildren().isEmpty()) {
            above.getChildren().add(Controls.empty("Add a collection, and say here who may read and write it."));
        }
    }

    private Node heading(CollectionDef collection, boolean closed, List<Grant> others) {
        HBox line = Views.styled(
                Views.line(
                        Controls.link(
                                collection.path().toString(), () -> session.select(Selection.of(collection.path()))),
                        Views.label(closed ? "only servers" : "", "muted"),
                        Views.gap()),
                "collection");
        if (session.model().keptRules() == null && !others.isEmpty()) {
            MenuButton add = Menus.adder(
                    "+ caller",
                    () -> Lists.map(
                            others,
                            caller -> Menus.item(
                                    CellWords.nameOf(caller),
                                    () -> choose(new Cell(collection.path(), caller, Operation.GET, List.of())))));
            add.setAccessibleText("Add a caller to " + collection.path());
            Nodes.append(line, Views.firm(add));
        }
        return line;
    }

    private Node cells(CollectionDef collection, Grant caller, List<AccessMatrix.Entry> entries) {
        GridPane row = row("callers");
        row.add(
                Views.label(CellWords.nameOf(caller), "wrap", caller instanceof Grant.HasRole ? "heading" : "plain"),
                0,
                0);
        for (Operation operation : Operation.values()) {
            List<AccessMatrix.Entry> own = Lists.filter(entries, entry -> entry.operation() == operation);
            Cell cell = new Cell(
                    collection.path(),
                    caller,
                    operation,
                    Lists.distinct(Lists.filter(Lists.map(own, AccessMatrix.Entry::index), at -> at >= 0)));
            boolean isOpen =
                    open != null && open.equals(new Cell(cell.collection(), caller, operation, open.positions()));
            String words = Lists.join(own, AccessMatrix.Entry::words, "\nor ");
            boolean fits =
                    words.length() <= LONGEST_CELL * (operation == Operation.UPDATE ? 2 : 1) * (wide.get() ? 2 : 1);
            if (!fits) {
                row.add(
                        Views.label(Words.of(operation) + ": " + words, "wrap", "below"),
                        1,
                        row.getRowCount(),
                        GridPane.REMAINING,
                        1);
            }
            Button button = new Button(own.isEmpty() ? "–" : fits ? words : "as below");
            button.setOnAction(event -> choose(isOpen ? null : cell));
            button.setAccessibleText(CellWords.nameOf(caller) + " may " + Words.of(operation) + " "
                    + collection.path().collectionId());
            button.setMnemonicParsing(false);
            button.setWrapText(true);
            button.setMinSize(0, Region.USE_PREF_SIZE);
            button.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
            Views.styled(
                    button,
                    "access-cell",
                    own.isEmpty()
                            ? "no"
                            : Lists.any(own, entry -> entry.words().startsWith("yes")) ? "yes" : "sometimes",
                    isOpen ? "open" : "shut");
            row.add(Views.legible(button, button.textProperty()), columnOf(operation), 0);
        }
        return row;
    }

    /** The caller has the first. */
    private static int columnOf(Operation operation) {
        return List.of(Operation.values()).indexOf(operation) + 1;
    }

    private static GridPane row(String style) {
        GridPane row = Views.styled(new GridPane(), style);
        Nodes.addColumn(row, CALLER_SHARE);
        // An update has the most to say.
        Stream.of(Operation.values())
                .forEach(operation -> Nodes.addColumn(row, operation == Operation.UPDATE ? 25 : 15));
        return row;
    }

    private Node editor(Cell cell) {
        String what = Words.of(cell.operation()) + " " + cell.collection().collectionId();
        Node head = Views.line(
                Views.grow(Views.label(CellWords.nameOf(cell.caller()) + ": " + what, "heading")),
                Views.icon(Feather.X, "Close the grants", () -> choose(null)));
        if (form.model().keptRules() != null) {
            return Nodes.vbox(
                    "cell-editor", head, Views.hint("The rules file decides this. Change it in your editor."));
        }
        Lens<CollectionDef> collection = form.root()
                .part(
                        model -> CollectionEdits.require(model, cell.collection()),
                        (model, changed) -> CollectionEdits.update(model, cell.collection(), old -> changed));
        VBox card = Nodes.vbox(
                "cell-editor",
                head,
                new CellEditor(form, collection, cell.operation(), cell.positions()).build(cell.caller(), "Allow it"));
        for (PlacedField state :
                cell.operation() == Operation.UPDATE ? AccessMatrix.states(collection.get()) : List.<PlacedField>of()) {
            Nodes.append(
                    card,
                    Views.link(
                            "Edit the moves of " + state.path(),
                            () -> session.select(new Selection.OfField(cell.collection(), state.path()))));
        }
        return card;
    }
}
