package dev.firedraft.ui.inspector.model;

import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Waiver;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/** The findings that the designer has accepted. */
final class WaiverRows {
    private final Form form;
    private final Lens<List<Waiver>> waivers;

    WaiverRows(Form form) {
        this.form = form;
        waivers = form.root().part(Model::waivers, Model::withWaivers);
    }

    Node build() {
        VBox cards = form.rows(waivers::get, this::card);
        BiConsumer<String, Place> add = (rule, place) -> {
            form.change("Add a waiver", waivers, old -> Lists.append(old, new Waiver(rule, place, "")));
            Focus.last(cards, "Reason");
        };
        Supplier<List<MenuItem>> open = () -> Lists.append(
                Lists.map(
                        form.session().review().findings(),
                        finding -> Menus.item(finding.title(), () -> add.accept(finding.rule(), finding.place()))),
                Menus.item("Any rule…", () -> add.accept("rule", Place.MODEL)));
        return Views.column(cards, Frames.left(Menus.adder("+ Waive a finding", open)));
    }

    private Node card(int index) {
        Lens<Waiver> waiver = Lens.item(waivers, index);
        Lens<String> rule = waiver.part(Waiver::rule, (old, id) -> new Waiver(id, old.place(), old.reason()));
        Lens<String> reason = waiver.part(Waiver::reason, (old, text) -> new Waiver(old.rule(), old.place(), text));
        Lens<Place> place = waiver.part(Waiver::place, (old, where) -> new Waiver(old.rule(), where, old.reason()));
        Supplier<List<FieldPath>> fields =
                () -> FieldChoices.all(Optional.ofNullable(place.get().collection())
                        .map(form::collectionsAt)
                        .orElse(List.of()));
        Supplier<List<String>> patterns = () -> Lists.map(form.model().patterns(), AccessPattern::name);
        Extras extras = new Extras(form);
        return Frames.card(
                extras.removable(
                        "",
                        "The waiver",
                        TextBox.onEnter(form, "Rule", rule, Codec.NAME)
                                .suggesting(text ->
                                        Lists.map(form.session().review().findings(), Finding::rule))
                                .code(),
                        () -> waivers.with(Lists.remove(waivers.get(), index))),
                extras.rowIfAny(
                        "Collection",
                        "Collection",
                        place.optional(Place::collection, (old, path) -> new Place(path, old.field(), old.pattern())),
                        () -> PathBoxes.documents(form).stream().findFirst(),
                        path -> PathBoxes.document(form, "Waived collection", path)
                                .wide()),
                extras.rowIfAny(
                        "Field",
                        "Field",
                        place.optional(Place::field, (old, field) -> new Place(old.collection(), field, old.pattern())),
                        () -> fields.get().stream().findFirst(),
                        field -> Views.grow(Pickers.field(form, "Waived field", field, fields))),
                extras.rowIfAny(
                        "Pattern",
                        "Access pattern",
                        place.optional(Place::pattern, (old, name) -> new Place(old.collection(), old.field(), name)),
                        () -> patterns.get().stream().findFirst(),
                        name -> Views.grow(Pickers.one(form, "Waived pattern", name, patterns, text -> text))),
                Row.of(TextBox.lines(form, "Reason", reason, 2)
                        .prompt(() -> "Why this is acceptable")
                        .wide()),
                Frames.left(extras.menu("+ place")));
    }
}
