package dev.firedraft.ui.inspector.field;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.access.GrantList;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;

/** The states in which a field starts, and who may move it from which to which. */
record LifecycleRows(Form form, Lens<Field> field, Supplier<FieldRef> ref) {
    private static final Lifecycle NONE = new Lifecycle(List.of(), List.of());

    /** Offered to a field with a few known values, outside arrays. */
    Node build() {
        return form.onlyIf(
                () -> !stated().get().equals(NONE)
                        || (states().size() > 1 && !ref.get().path().segments().contains("")),
                () -> form.section(
                        "Life cycle", true, () -> Frames.howMany(stated().get().transitions()), this::rows));
    }

    private Lens<Lifecycle> stated() {
        return field.part(
                old -> old.constraint(Lifecycle.class).orElse(NONE),
                (old, cycle) -> old.with(Lifecycle.class, cycle.equals(NONE) ? null : cycle));
    }

    private List<Value> states() {
        List<Value> known = ValueRows.fewValues(field.get());
        Lifecycle cycle = stated().get();
        return known.isEmpty()
                ? Lists.union(
                        cycle.start(), Lists.flatMap(cycle.transitions(), move -> Lists.append(move.from(), move.to())))
                : known;
    }

    private CollectionDef collection() {
        return CollectionEdits.require(form.model(), ref.get().collection());
    }

    private Node rows() {
        Lens<List<Value>> start =
                stated().part(Lifecycle::start, (old, states) -> new Lifecycle(states, old.transitions()));
        Lens<List<Lifecycle.Transition>> moves =
                stated().part(Lifecycle::transitions, (old, all) -> new Lifecycle(old.start(), all));
        Extras extras = new Extras(form);
        Node first = extras.rowIfAny(
                "Starts as",
                "States to start in",
                start.unless(List.of()),
                () -> states().stream().findFirst().map(List::of),
                states -> Views.grow(states("States to start in", states)));
        VBox cards = form.rows(
                moves::get, index -> card(Lens.item(moves, index), () -> moves.with(Lists.remove(moves.get(), index))));
        extras.offerItem("Transition", moves, this::next, cards);
        return Views.column(
                form.hint(() -> stated().get().equals(NONE)
                        ? "Say in which states a client may create a document, and who may change them."
                        : ""),
                first,
                cards,
                Frames.left(extras.menu("+ start or transition")));
    }

    /** On from where the last one ends. Only servers may make it until it names somebody. */
    private Optional<Lifecycle.Transition> next() {
        List<Value> states = states();
        Lifecycle cycle = stated().get();
        return Lists.last(cycle.transitions())
                .map(Lifecycle.Transition::to)
                .or(() -> Lists.concat(cycle.start(), states).stream().findFirst())
                .map(from -> new Lifecycle.Transition(
                        List.of(from), states.get((states.indexOf(from) + 1) % states.size()), List.of(), List.of()));
    }

    /** The last state cannot be unticked: with no start, a document could start in any. */
    private MenuButton states(String name, Lens<List<Value>> lens) {
        Lens<List<Value>> some = lens.seenAs(states -> states, states -> {
            EditRefused.require(!states.isEmpty(), "Tick another state first, since it needs at least one.");
            return states;
        });
        return Views.styled(Pickers.several(form, name, some, this::states, ValueRows::text), "code");
    }

    private Node card(Lens<Lifecycle.Transition> move, Supplier<Model> without) {
        Lens<Value> to = move.part(Lifecycle.Transition::to, Lifecycle.Transition::withTo);
        Lens<List<FieldPath>> fields = move.part(Lifecycle.Transition::fields, Lifecycle.Transition::withFields);
        Node ends = Views.flow(
                states("From the states", move.part(Lifecycle.Transition::from, Lifecycle.Transition::withFrom)),
                Views.label("→", "muted"),
                Views.styled(Pickers.one(form, "To the state", to, this::states, ValueRows::text), "code"));
        Extras extras = new Extras(form);
        Node head = extras.removable("", "The transition", ends, without);
        GrantList by = GrantList.ofTransition(
                form, this::collection, move.part(Lifecycle.Transition::by, Lifecycle.Transition::withBy));
        Node grants = by.build("by", "servers only");
        Node also = extras.rowIfAny(
                "fields",
                "Other fields that it may change",
                fields.unless(List.of()),
                () -> others().stream().findFirst().map(List::of),
                chosen -> Views.flow(Pickers.fields(form, "Other fields that it may change", chosen, this::others)));
        Node adders =
                Views.line(by.adder("+ by"), form.onlyIf(() -> fields.get().isEmpty(), () -> extras.menu("+ fields")));
        return Views.styled(Frames.card(head, grants, also, adders), "brief");
    }

    /** Those that a client can change; the optional ones first, as a transition tends to fill them. */
    private List<FieldPath> others() {
        List<PlacedField> free = PlacedField.matching(collection(), other -> !other.immutable() && !other.serverOnly());
        return free.stream()
                .sorted(Comparator.comparing(placed -> !placed.field().optional()))
                .map(PlacedField::path)
                .filter(path -> !path.equals(ref.get().path()))
                .toList();
    }
}
