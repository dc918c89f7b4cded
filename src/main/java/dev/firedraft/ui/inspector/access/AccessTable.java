package dev.firedraft.ui.inspector.access;

import static dev.firedraft.ui.form.Views.styled;

import dev.firedraft.access.Policy;
import dev.firedraft.access.WrittenPermits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Who may do what: a row for each grant, a column for each operation, and the editor of the row that is open. */
public final class AccessTable {
    private final Form form;
    private final Lens<CollectionDef> collection;
    private final Lens<List<AccessRows.Entry>> entries;
    private int open = -1;

    public AccessTable(Form form, Lens<CollectionDef> collection) {
        this.form = form;
        this.collection = collection;
        AccessRows rows = new AccessRows();
        entries = collection
                .part(CollectionDef::access, CollectionDef::withAccess)
                .part(rows::of, rows::set);
    }

    /** A collection's grants and its validation, or what the rules file says in their place. */
    public Node build() {
        Lens<Boolean> validate = collection.part(CollectionDef::validate, CollectionDef::withValidate);
        VBox grants = grants();
        grants.getChildren().add(Pickers.check(form, "Rules also check the fields of a write", validate));
        form.watch(() -> Views.show(grants, form.model().keptRules() == null));
        return Views.column(grants, form.onlyIf(() -> form.model().keptRules() != null, this::keptAccess));
    }

    public VBox grants() {
        HBox heads = Views.line(Views.gap());
        Stream.of(Operation.values())
                .forEach(operation -> heads.getChildren().add(cell(Views.label(Words.of(operation), "muted"))));
        form.watch(() -> Views.show(heads, !entries.get().isEmpty()));
        VBox rows = form.rows(entries::get, this::row);
        Supplier<List<MenuItem>> kinds = () -> Lists.concat(
                Lists.map(editor().choices().get().ready(), grant -> ticked(grant, rows)),
                editor().kinds(grant -> add(grant, Set.of(), rows)));
        Node hint = form.hint(this::remark);
        Node add = Frames.left(Menus.adder("+ Add a grant", kinds));
        return styled(Views.column(styled(heads, "grant"), rows, hint, add), "access");
    }

    /** Who may do what by the rules file, beside which grants count for nothing. */
    private Node keptAccess() {
        VBox rows = Views.column(form.hint(() -> "The rules file decides this."));
        for (Operation operation : Operation.values()) {
            rows.getChildren()
                    .add(Row.labelled(Words.of(operation), Views.grow(form.label(() -> whoMay(operation), "wrap"))));
        }
        return rows;
    }

    private String whoMay(Operation operation) {
        Policy policy = form.analysis().policy();
        List<String> who = Lists.distinct(Lists.flatMap(
                policy.customRules().allowing(collection.get().path(), operation),
                new WrittenPermits(policy.schema(), collection.get(), operation)::words));
        return who.isEmpty() ? "only servers" : String.join("; or ", who);
    }

    private GrantEditor editor() {
        return new GrantEditor(form, () -> GrantChoices.of(form.model(), form.catalog(), collection.get()));
    }

    private String remark() {
        if (Lists.any(entries.get(), entry -> entry.operations().isEmpty())) {
            return "Tick what it may do. A grant with no tick is not kept.";
        }
        return entries.get().isEmpty() ? "Only servers may read or write it." : "";
    }

    /** A grant that needs no editing is added with its ticks. */
    private MenuItem ticked(Grant grant, VBox rows) {
        BiFunction<String, Set<Operation>, MenuItem> item =
                (text, operations) -> Menus.item(text, () -> add(grant, operations, rows));
        return Menus.submenu(
                GrantText.of(grant),
                List.of(
                        item.apply("may read", Set.of(Operation.GET, Operation.LIST)),
                        item.apply("may create", Set.of(Operation.CREATE)),
                        item.apply("may update", Set.of(Operation.UPDATE)),
                        item.apply("may delete", Set.of(Operation.DELETE)),
                        item.apply("may read and write", Set.of(Operation.values()))));
    }

    private void add(Grant grant, Set<Operation> operations, VBox rows) {
        boolean complete = !operations.isEmpty() || grant instanceof Grant.Anyone || grant instanceof Grant.SignedIn;
        open = complete ? -1 : entries.get().size();
        form.change("Add a grant", entries, old -> Lists.append(old, new AccessRows.Entry(grant, operations)));
        Focus.first(rows.getChildren().get(rows.getChildren().size() - 1));
    }

    private Node row(int index) {
        Lens<AccessRows.Entry> entry = Lens.item(entries, index);
        Lens<Grant> grant =
                entry.part(AccessRows.Entry::grant, (old, changed) -> new AccessRows.Entry(changed, old.operations()));
        Button who = GrantList.link(form, grant::get, () -> open = open == index ? -1 : index);
        HBox ticks = styled(Views.line(), "grant");
        for (Operation operation : Operation.values()) {
            Lens<Boolean> allowed =
                    entry.part(old -> old.operations().contains(operation), (old, set) -> old.with(operation, set));
            CheckBox tick = Pickers.check(form, "", allowed);
            form.watch(() -> {
                tick.setAccessibleText(who.getText() + " may " + Words.of(operation));
                tick.setDisable(!suits(grant.get(), operation) && !tick.isSelected());
            });
            ticks.getChildren().add(cell(tick));
        }
        Runnable remove = () -> {
            open = -1;
            form.change("Remove the grant", entries, old -> Lists.remove(old, index));
        };

        Supplier<Node> card = () -> Frames.card(
                editor().build(grant, () -> scope(entry.get().operations())),
                Frames.left(Views.link("Remove the grant", remove)));
        return Views.column(new GrantRow(who, ticks), form.onlyIf(() -> open == index, card));
    }

    private static Node cell(Node content) {
        return styled(new StackPane(content), "tick");
    }

    private static boolean suits(Grant grant, Operation operation) {
        return operation == Operation.UPDATE
                || grant.flatten()
                        .noneMatch(part -> part instanceof Grant.OnlyFields
                                || part instanceof Grant.Unchanged
                                || ((part instanceof Grant.Sets || part instanceof Grant.Incoming)
                                        && operation != Operation.CREATE));
    }

    private static GrantEditor.Scope scope(Set<Operation> ticked) {
        if (ticked.isEmpty() || !Set.of(Operation.CREATE, Operation.UPDATE).containsAll(ticked)) {
            return GrantEditor.Scope.WHO;
        }
        return ticked.contains(Operation.CREATE) ? GrantEditor.Scope.WRITE : GrantEditor.Scope.UPDATE;
    }
}
