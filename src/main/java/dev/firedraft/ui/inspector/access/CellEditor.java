package dev.firedraft.ui.inspector.access;

import dev.firedraft.access.Permit;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The grants behind one cell of the Access tab. */
public final class CellEditor {
    private final Form form;
    private final Supplier<CollectionDef> guarded;
    private final Lens<List<Grant>> grants;
    private final GrantEditor.Scope scope;

    /** Their positions stay the same while a grant is changed, even into one for another caller. */
    private List<Integer> shown;

    public CellEditor(Form form, Lens<CollectionDef> collection, Operation operation, List<Integer> positions) {
        this.form = form;
        guarded = collection::get;
        grants = collection.part(
                old -> old.access().of(operation),
                (old, changed) -> old.withAccess(old.access().with(operation, changed)));
        scope = operation == Operation.UPDATE
                ? GrantEditor.Scope.UPDATE
                : operation == Operation.CREATE ? GrantEditor.Scope.WRITE : GrantEditor.Scope.WHO;
        shown = positions;
    }

    /** A new grant is for this caller, and its button has the words {@code allow}. */
    public Node build(Grant caller, String allow) {
        Supplier<GrantChoices> choices = () -> GrantChoices.of(form.model(), form.catalog(), guarded.get());
        GrantEditor editor = new GrantEditor(form, choices);
        VBox rows = form.each(
                () -> Lists.filter(shown, at -> at < grants.get().size()),
                at -> Frames.card(
                        editor.build(Lens.item(grants, at), () -> scope),
                        Frames.left(Views.link("Remove the grant", () -> remove(at)))));
        Node plain = Views.link(
                allow, () -> add(choices.get().filled(Narrowed.of(caller)).grant()));
        form.watch(() ->
                Views.show(plain, Lists.none(shown, at -> at < grants.get().size())));
        Consumer<Grant> narrowed = test -> add(
                caller instanceof Grant.Anyone
                                || (caller instanceof Grant.SignedIn
                                        && Permit.of(test, guarded.get().path()).needsSignIn())
                        ? test
                        : new Grant.All(List.of(
                                choices.get().filled(Narrowed.of(caller)).grant(), test)));
        return Views.column(
                rows, Views.line(plain, Menus.adder("+ Allow on a condition", () -> editor.offers(narrowed))));
    }

    private void add(Grant grant) {
        shown = Lists.append(shown, grants.get().size());
        form.change("Add a grant", grants, old -> Lists.append(old, grant));
    }

    private void remove(int position) {
        shown = Lists.map(Lists.filter(shown, at -> at != position), at -> at > position ? at - 1 : at);
        form.change("Remove the grant", grants, old -> Lists.remove(old, position));
    }
}
