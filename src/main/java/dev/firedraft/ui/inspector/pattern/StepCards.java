package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A card for each step of a pattern, with those of a transaction or a batch inside its card. */
final class StepCards {
    /** A step's position and kind: all that its card is built for. */
    private record Slot(int position, StepKind kind) {}

    private static final int SHORT_PATH = 14;

    private final Form form;
    private final Lens<AccessPattern> pattern;
    private final Supplier<Optional<PatternEstimate>> estimate;
    private final VBox whole = Views.column();

    StepCards(Form form, Lens<AccessPattern> pattern, Supplier<Optional<PatternEstimate>> estimate) {
        this.form = form;
        this.pattern = pattern;
        this.estimate = estimate;
    }

    Node build() {
        String advice = "List what this screen or job reads and writes, one step at a time.";
        whole.getChildren()
                .addAll(
                        form.label(() -> steps().isEmpty() ? advice : "", "muted", "wrap"),
                        form.each(() -> slots(OptionalInt.empty()), this::card),
                        Frames.left(adder("+ Add a step", () -> List.of(StepKind.values()), StepEdits::add)));
        return whole;
    }

    private List<Step> steps() {
        return pattern.get().allSteps();
    }

    private List<Slot> slots(OptionalInt group) {
        List<Step> steps = steps();
        return IntStream.range(0, steps.size())
                .filter(position -> StepEdits.groupOf(pattern.get(), position).equals(group))
                .mapToObj(position -> new Slot(position, StepKind.of(steps.get(position))))
                .toList();
    }

    private Node adder(
            String text, Supplier<List<StepKind>> kinds, BiFunction<AccessPattern, Step, AccessPattern> add) {
        Function<StepKind, MenuItem> item = kind -> Menus.item(kind.label(), () -> {
            form.change("Add a step", pattern, old -> add.apply(old, kind.on(lastDocument())));
            Focus.last(whole, StepRows.subjectName(kind));
        });
        return Menus.adder(text, () -> Lists.map(kinds.get(), item));
    }

    private PathTemplate lastDocument() {
        List<CollectionDef> touched = Lists.flatMap(steps(), form.catalog()::touchedBy);
        return Lists.last(touched).map(CollectionDef::path).orElseGet(() -> PathBoxes.first(form));
    }

    private Node card(Slot slot) {
        int position = slot.position();
        Lens<Step> step = pattern.part(
                all -> all.allSteps().get(position),
                (all, changed) -> StepEdits.nameUsedSteps(StepEdits.replace(all, position, changed)));
        EarlierSteps earlier = new EarlierSteps(form, pattern, position);
        StepRows rows = new StepRows(form, step, earlier::references);
        StepFigures figures = new StepFigures(
                form,
                () -> estimate.get()
                        .filter(known -> position < known.steps().size())
                        .map(known -> known.steps().get(position)));
        Extras extras = new Extras(form);
        BooleanSupplier isShort = () -> step.get()
                .target()
                .filter(path -> path.toString().length() + slot.kind().label().length() <= SHORT_PATH + 5)
                .isPresent();
        // One part, so that the keyboard follows the path's box when that moves between its two lines.
        Node head = form.when(
                isShort::getAsBoolean,
                inline -> Views.column(
                        Views.styled(
                                Row.of(
                                        Views.firm(Views.label(String.valueOf(position + 1), "badge")),
                                        Views.firm(rows.kindPicker(() -> kindsFor(slot))),
                                        inline ? Views.grow(new StackPane(rows.subject())) : Views.gap(),
                                        Views.firm(figures.usage()),
                                        Menus.more("Actions of step " + (position + 1), () -> actions(slot))),
                                "step-head"),
                        form.onlyIf(() -> !inline && !slot.kind().isGroup(), () -> Row.of(rows.subject()))));
        // Built before the rows above it, so that its offers lead the menu.
        Node own = rows.rows(extras);
        VBox card = Views.column(head, earlier.forEach(extras, step), own, earlier.name(extras));
        MenuButton more = extras.menu(step.get() instanceof Step.Query ? "+ clause" : "+ option");
        more.setAccessibleText("Add to step " + (position + 1));
        if (slot.kind().isGroup()) {
            Node inner = form.each(() -> slots(OptionalInt.of(position)), this::card);
            Node add = adder(
                    "+ Add a step inside", slot.kind()::members, (old, one) -> StepEdits.addInside(old, position, one));
            card.getChildren().addAll(inner, Views.line(add, Views.gap(), more));
        } else {
            card.getChildren().addAll(Views.styled(Views.line(figures.chips(), more), "foot"), figures.notes());
        }
        return Views.styled(card, "panel", "step");
    }

    private List<StepKind> kindsFor(Slot slot) {
        if (slot.kind().isGroup()) {
            return List.of(StepKind.TRANSACTION, StepKind.BATCH);
        }
        OptionalInt group = StepEdits.groupOf(pattern.get(), slot.position());
        return (group.isPresent() ? StepKind.of(steps().get(group.getAsInt())) : StepKind.TRANSACTION).members();
    }

    private List<MenuItem> actions(Slot slot) {
        int position = slot.position();
        List<MenuItem> items = new ArrayList<>(List.of(
                action("Move up", all -> StepEdits.move(all, position, false)),
                action("Move down", all -> StepEdits.move(all, position, true)),
                action("Duplicate", all -> StepEdits.duplicate(all, position))));
        if (slot.kind().isGroup()) {
            items.add(action("Ungroup its steps", all -> StepEdits.unwrap(all, position)));
        } else if (StepEdits.groupOf(pattern.get(), position).isEmpty()) {
            items.add(
                    action("Put in a transaction", all -> StepEdits.wrap(all, position, Step.AtomicKind.TRANSACTION)));
            if (StepKind.BATCH.members().contains(slot.kind())) {
                items.add(action("Put in a batch", all -> StepEdits.wrap(all, position, Step.AtomicKind.BATCH)));
            }
        }
        items.addAll(
                List.of(new SeparatorMenuItem(), action("Remove the step", all -> StepEdits.remove(all, position))));
        return items;
    }

    private MenuItem action(String text, UnaryOperator<AccessPattern> change) {
        return Menus.item(text, () -> form.change(text, pattern, change));
    }
}
