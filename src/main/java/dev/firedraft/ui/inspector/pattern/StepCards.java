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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.VBox;

/** A card for each step of a pattern, with those of a transaction or a batch inside its card. */
final class StepCards {
    /** A step's position and kind: all that its card is built for. */
    private record Slot(int position, StepKind kind) {}

    private final Form form;
    private final Lens<AccessPattern> pattern;
    private final Supplier<Optional<PatternEstimate>> estimate;
    private final VBox whole = Views.column();
    private final StepLines lines;

    /** The positions of the steps whose rows are shown under their line. */
    private final Set<Integer> open = new HashSet<>();

    StepCards(Form form, Lens<AccessPattern> pattern, Supplier<Optional<PatternEstimate>> estimate) {
        this.form = form;
        this.pattern = pattern;
        this.estimate = estimate;
        lines = new StepLines(form, pattern);
    }

    Node build() {
        String advice =
                "List what this screen or job reads and writes, one step at a time, such as: posts where authorId == $uid limit 20";
        whole.getChildren()
                .addAll(
                        form.label(() -> steps().isEmpty() ? advice : "", "muted", "wrap"),
                        form.each(() -> slots(OptionalInt.empty()), this::card),
                        lines.entry(),
                        Frames.left(adder(
                                "+ Add a step",
                                () -> List.of(StepKind.values()),
                                StepEdits::add,
                                () -> steps().size())));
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
            String text,
            Supplier<List<StepKind>> kinds,
            BiFunction<AccessPattern, Step, AccessPattern> add,
            IntSupplier position) {
        Function<StepKind, MenuItem> item = kind -> Menus.item(kind.label(), () -> {
            open.add(position.getAsInt());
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
        StepFigures figures = new StepFigures(
                form,
                () -> estimate.get()
                        .filter(known -> position < known.steps().size())
                        .map(known -> known.steps().get(position)));
        Node head = Views.styled(
                Row.of(
                        Views.firm(Views.label(String.valueOf(position + 1), "badge")),
                        lines.box(position),
                        Menus.more("Actions of step " + (position + 1), () -> actions(slot))),
                "step-head");
        VBox card = Views.column(head, form.onlyIf(() -> open.contains(position), () -> details(slot, step)));
        if (slot.kind().isGroup()) {
            Node inner = form.each(() -> slots(OptionalInt.of(position)), this::card);
            Node add = adder(
                    "+ Add a step inside",
                    slot.kind()::members,
                    (old, one) -> StepEdits.addInside(old, position, one),
                    () -> position + step.get().withInner().size());
            card.getChildren().addAll(inner, Views.line(add, Views.gap(), opener(position)));
        } else {
            Node foot = Views.line(Views.firm(figures.usage()), Views.gap(), opener(position));
            card.getChildren().addAll(Views.line(figures.chips()), figures.notes(), foot);
        }
        return Views.styled(card, "panel", "step");
    }

    private Node opener(int position) {
        Button link = Views.firm(Views.link("", () -> {
            if (!open.remove(position)) {
                open.add(position);
            }
            form.refresh();
        }));
        link.setAccessibleText("Details of step " + (position + 1));
        form.watch(() -> link.setText(open.contains(position) ? "Hide details" : "Details"));
        return link;
    }

    /** A row for each part of the line, and for what only the estimate needs. */
    private Node details(Slot slot, Lens<Step> step) {
        EarlierSteps earlier = new EarlierSteps(form, pattern, slot.position());
        StepRows rows = new StepRows(form, step, earlier::references);
        Extras extras = new Extras(form);
        Node kind = Views.firm(rows.kindPicker(() -> kindsFor(slot)));
        Node head = slot.kind().isGroup() ? Row.of(kind) : Row.of(kind, rows.subject());
        // Built before the rows above it, so that its offers lead the menu.
        Node own = rows.rows(extras);
        VBox column = Views.column(head, earlier.forEach(extras, step), own, earlier.name(extras));
        MenuButton more = extras.menu(step.get() instanceof Step.Query ? "+ clause" : "+ option");
        more.setAccessibleText("Add to step " + (slot.position() + 1));
        column.getChildren().add(Frames.left(more));
        return Views.styled(column, "details");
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
