package dev.firedraft.ui.inspector.model;

import dev.firedraft.edit.Names;
import dev.firedraft.edit.RoleEdits;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.access.GrantList;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The model's roles, each with the grants that say who has it. */
record RoleRows(Form form) {
    Node build() {
        VBox cards = form.rows(() -> form.model().roles(), this::card);
        String advice = "Name some callers once, such as a shop's managers, and use the role in grants and patterns.";
        Supplier<Model> added = () -> RoleEdits.add(
                form.model(),
                Names.unique("admin", taken -> form.model().role(taken).isPresent()));
        return Views.column(
                form.hint(() -> form.model().roles().isEmpty() ? advice : ""),
                cards,
                Frames.adder(form, cards, "a role", "Role name", added));
    }

    private Node card(int index) {
        Supplier<Role> role = () -> form.model().roles().get(index);
        Lens<String> name = new Lens<>(
                () -> role.get().name(),
                typed -> RoleEdits.rename(form.model(), role.get().name(), typed));
        Lens<List<Grant>> grants = new Lens<>(
                () -> role.get().grants(), changed -> RoleEdits.setGrants(form.model(), name.get(), changed));
        Node box = TextBox.onEnter(form, "Role name", name, Codec.NAME)
                .styled("bare", "heading")
                .wide();
        Node head = new Extras(form).removable("", "The role", box, () -> RoleEdits.remove(form.model(), name.get()));
        GrantList who = GrantList.ofRole(form, name::get, grants);
        return Views.styled(
                Frames.card(
                        Views.styled(head, "named"), who.build("who", "nobody yet"), Frames.left(who.adder("+ who"))),
                "brief");
    }
}
