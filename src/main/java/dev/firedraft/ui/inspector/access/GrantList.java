package dev.firedraft.ui.inspector.access;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;

/** Grants of which any one is enough, as a role or a transition has them: a line for each, and the editor of the one that is open. */
public final class GrantList {
    private final Form form;
    private final Lens<List<Grant>> grants;
    private final GrantEditor editor;
    private final GrantEditor.Scope scope;
    private int open = -1;

    private GrantList(Form form, Lens<List<Grant>> grants, Supplier<GrantChoices> choices, GrantEditor.Scope scope) {
        this.form = form;
        this.grants = grants;
        this.scope = scope;
        editor = new GrantEditor(form, choices);
    }

    public static GrantList ofRole(Form form, Supplier<String> role, Lens<List<Grant>> grants) {
        return new GrantList(
                form,
                grants,
                () -> GrantChoices.ofRole(form.model(), form.catalog(), role.get()),
                GrantEditor.Scope.WHO);
    }

    public static GrantList ofTransition(Form form, Supplier<CollectionDef> guarded, Lens<List<Grant>> grants) {
        return new GrantList(
                form,
                grants,
                () -> GrantChoices.of(form.model(), form.catalog(), guarded.get()),
                GrantEditor.Scope.WRITE);
    }

    /** The lines; while there is no grant, one that reads {@code nobody}. */
    public Node build(String label, String nobody) {
        return Views.column(
                form.onlyIf(() -> grants.get().isEmpty(), () -> Row.labelled(label, Views.label(nobody, "muted"))),
                form.rows(grants::get, index -> row(index == 0 ? label : "or", index)));
    }

    public Node adder(String text) {
        return Menus.adder(
                text,
                () -> editor.offers(start -> {
                    open = grants.get().size();
                    form.change("Add a grant", grants, old -> Lists.append(old, start));
                }));
    }

    /** A grant's words, as the link that opens its editor. */
    static Button link(Form form, Supplier<Grant> grant, Runnable toggle) {
        Button who = Views.link("", () -> {
            toggle.run();
            form.refresh();
        });
        who.setWrapText(true);
        who.setMinHeight(Region.USE_PREF_SIZE);
        form.watch(() -> {
            who.setText(GrantText.of(grant.get()));
            who.setAccessibleText("Edit the grant: " + who.getText());
        });
        return Views.grow(Views.styled(who, "who"));
    }

    private Node row(String label, int index) {
        Lens<Grant> grant = Lens.item(grants, index);
        Button who = link(form, grant::get, () -> open = open == index ? -1 : index);
        Node line = new Extras(form).removable(label, "The grant", who, () -> {
            open = -1;
            return grants.with(Lists.remove(grants.get(), index));
        });
        return Views.column(
                Views.styled(line, "granted"),
                form.onlyIf(() -> open == index, () -> Frames.inset(editor.build(grant, () -> scope))));
    }
}
