package dev.firedraft.ui.inspector.model;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.WideMatch;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.access.AccessTable;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The model's matches, each with its path and its grants. */
record WideMatchRows(Form form) {
    Node build() {
        Lens<List<WideMatch>> matches = form.root().part(Model::matches, Model::withMatches);
        VBox cards = form.rows(matches::get, index -> card(matches, index));
        Supplier<Model> added = () -> matches.with(Lists.append(
                matches.get(), new WideMatch(PathTemplate.parse(WideMatch.ANY_DEPTH), Access.SERVERS_ONLY)));
        return Views.column(
                Views.hint(
                        "Grants for all under a path, such as users/{userId}/**. They add to each collection's own, and no validation holds for them."),
                cards,
                Frames.adder(form, cards, "a match", "Path of the match", added));
    }

    private Node card(Lens<List<WideMatch>> matches, int index) {
        Lens<CollectionDef> match = Lens.item(matches, index).seenAs(WideMatch::asCollection, WideMatch::of);
        Lens<String> path =
                match.part(old -> old.path().toString(), (old, typed) -> old.withPath(PathTemplate.parse(typed)));
        Node box = TextBox.onEnter(form, "Path of the match", path, Codec.NAME).code();
        Node head = new Extras(form)
                .removable("", "The match", box, () -> matches.with(Lists.remove(matches.get(), index)));
        return Frames.card(head, new AccessTable(form, match).grants());
    }
}
