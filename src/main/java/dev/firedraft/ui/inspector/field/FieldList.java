package dev.firedraft.ui.inspector.field;

import static dev.firedraft.ui.form.Views.styled;

import atlantafx.base.theme.Tweaks;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The fields of a document, a variant or a map, with the members of each map set in under it. */
public final class FieldList {
    private static final KeyCombination UP = KeyCombination.valueOf("Alt+Up");
    private static final KeyCombination DOWN = KeyCombination.valueOf("Alt+Down");
    private static final KeyCombination NEST =
            new KeyCodeCombination(KeyCode.CLOSE_BRACKET, KeyCombination.SHORTCUT_DOWN);
    private static final KeyCombination UNNEST =
            new KeyCodeCombination(KeyCode.OPEN_BRACKET, KeyCombination.SHORTCUT_DOWN);
    private static final KeyCombination OPEN = KeyCombination.valueOf("Alt+Enter");
    private static final PseudoClass DROP_TARGET = PseudoClass.getPseudoClass("drop-target");

    private final Form form;
    private final FieldSelector selector;
    private final Supplier<FieldRef> holder;
    private final FieldEntry entry;
    private final VBox rows;
    private List<FieldRef> shown = List.of();

    public FieldList(Form form, FieldSelector selector, Supplier<FieldRef> holder) {
        this.form = form;
        this.selector = selector;
        this.holder = holder;
        entry = new FieldEntry(form, holder);
        form.watch(() -> shown = inside(holder.get()).toList());
        rows = styled(form.rows(() -> shown, this::row), "field-rows");
    }

    /** {@code string}, {@code string[]} or {@code → users}. */
    static String typeText(Field field) {
        if (field.type() == FieldType.ARRAY) {
            String element = typeText(field.element());
            return (field.element().oneOf().size() > 1 ? "(" + element + ")" : element) + "[]";
        }
        if (!field.oneOf().isEmpty()) {
            return Lists.join(field.oneOf(), FieldList::typeText, " | ");
        }
        return field.references() == null
                ? Words.of(field.type())
                : "→ " + field.references().collectionId();
    }

    public Node build() {
        entry.line().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.UP && entry.line().getText().isEmpty()) {
                focus(shown.size() - 1);
                event.consume();
            }
        });
        return Views.column(rows, entry.build());
    }

    private Stream<FieldRef> inside(FieldRef ref) {
        Field field = FieldEdits.require(form.model(), ref);
        if (field.type() == FieldType.ARRAY) {
            return inside(ref.element());
        }
        return field.fields().stream()
                .map(member -> ref.child(member.name()))
                .distinct()
                .flatMap(member -> Stream.concat(Stream.of(member), inside(member)));
    }

    private Node row(int index) {
        Supplier<FieldRef> ref = () -> shown.get(index);
        Lens<Field> field = selector.lens(ref);
        TextInputControl name = selector.nameBox(ref).styled("code", "bare").wide();
        MenuButton type =
                Views.firm(styled(ShapeRows.typePicker(form, field, List.of()), "bare", "type", Tweaks.NO_ARROW));
        Region grip = styled(new StackPane(styled(new Region(), "bars")), "grip", "quiet");
        Region indent = Views.firm(new Region());
        MenuButton more = styled(Menus.more("Field actions", () -> actions(ref.get(), name)), "quiet");
        form.watch(() -> {
            type.setText(typeText(field.get()) + (field.get().optional() ? "?" : ""));
            indent.setStyle("-fx-pref-width: " + 0.8 * depth(ref.get()) + "em;");
        });
        grip.setOnMouseDragged(event -> mark(rowAt(event.getSceneY())));
        grip.setOnMouseReleased(event -> {
            mark(-1);
            drop(ref.get(), rowAt(event.getSceneY()));
        });
        name.addEventFilter(KeyEvent.KEY_PRESSED, event -> pressed(event, index, name));
        Node open = Views.icon(Feather.CHEVRON_RIGHT, "Open the field", () -> selector.select(ref.get()));
        return Row.of(grip, indent, name, type, more, open);
    }

    private long depth(FieldRef ref) {
        List<String> segments = ref.path().segments();
        return segments.subList(holder.get().path().segments().size(), segments.size() - 1).stream()
                .filter(segment -> !segment.isEmpty())
                .count();
    }

    private List<MenuItem> actions(FieldRef ref, Node anchor) {
        List<MenuItem> items = new ArrayList<>(List.of(
                Menus.item("Move up", () -> shift(ref, -1)),
                Menus.item("Move down", () -> shift(ref, 1)),
                Menus.disabled(Menus.item("Move out of its map", () -> unnest(ref)), depth(ref) == 0)));
        mapsBeside(ref)
                .forEach(map -> items.add(Menus.item("Move into " + map.path().last(), () -> nest(ref, map))));
        if (ref.parent().isTop()) {
            List<String> variants = FieldPosition.variantNames(CollectionEdits.require(form.model(), ref.collection()));
            if (ref.variant() != null) {
                items.add(Menus.item("Give to every variant", () -> nest(ref, FieldRef.top(ref.collection()))));
            }
            for (String name : Lists.filter(variants, other -> !other.equals(ref.variant()))) {
                items.add(Menus.item(
                        "Move to the variant " + name, () -> nest(ref, FieldRef.top(ref.collection(), name))));
            }
        }
        items.addAll(List.of(new SeparatorMenuItem(), Menus.item("Delete", () -> selector.delete(anchor, ref))));
        return items;
    }

    private void pressed(KeyEvent event, int index, TextInputControl name) {
        boolean step = event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN;
        if (!step && Stream.of(NEST, UNNEST, OPEN).noneMatch(keys -> keys.match(event))) {
            return;
        }
        event.consume();
        // A name that is being typed is settled first, since the row is about to hold another field.
        name.fireEvent(new ActionEvent());
        FieldRef ref = shown.get(index);
        if (UP.match(event) || DOWN.match(event)) {
            shift(ref, UP.match(event) ? -1 : 1);
        } else if (step) {
            focus(index + (event.getCode() == KeyCode.UP ? -1 : 1));
        } else if (OPEN.match(event)) {
            selector.select(ref);
        } else if (UNNEST.match(event)) {
            unnest(ref);
        } else {
            Lists.last(Lists.filter(mapsBeside(ref), map -> shown.indexOf(map) < index))
                    .ifPresentOrElse(
                            map -> nest(ref, map),
                            () -> form.session().say("There is no map above this field to move it into."));
        }
    }

    private List<FieldRef> mapsBeside(FieldRef ref) {
        return Lists.filter(
                shown, other -> other.parent().equals(ref.parent()) && !other.equals(ref) && holdsFields(other));
    }

    private boolean holdsFields(FieldRef ref) {
        return FieldEdits.require(form.model(), FieldEdits.members(form.model(), ref))
                        .type()
                == FieldType.MAP;
    }

    private int positionOf(FieldRef ref) {
        return FieldEdits.require(form.model(), ref.parent()).fields().indexOf(FieldEdits.require(form.model(), ref));
    }

    private void shift(FieldRef ref, int by) {
        form.edit("Move the field", () -> FieldEdits.reorder(form.model(), ref, positionOf(ref) + by));
        focus(shown.indexOf(ref));
    }

    private void nest(FieldRef ref, FieldRef into) {
        FieldRef map = FieldEdits.members(form.model(), into);
        form.edit("Move the field", () -> FieldEdits.nest(form.model(), ref, map));
        focus(shown.indexOf(map.child(ref.path().last())));
    }

    private void unnest(FieldRef ref) {
        if (depth(ref) > 0) {
            form.edit("Move the field", () -> FieldEdits.unnest(form.model(), ref));
            FieldRef left = ref.parent().isElement() ? ref.parent().parent() : ref.parent();
            focus(shown.indexOf(left.parent().child(ref.path().last())));
        }
    }

    /** The field takes the place of the one that it is dropped on, in whichever map that is. */
    private void drop(FieldRef ref, int row) {
        if (row < 0 || shown.get(row).path().startsWith(ref.path())) {
            return;
        }
        FieldRef target = shown.get(row);
        form.edit("Move the field", () -> {
            Model beside = target.parent().equals(ref.parent())
                    ? form.model()
                    : FieldEdits.nest(form.model(), ref, target.parent());
            return FieldEdits.reorder(beside, target.parent().child(ref.path().last()), positionOf(target));
        });
    }

    private int rowAt(double sceneY) {
        double y = rows.sceneToLocal(0, sceneY).getY();
        return IntStream.range(0, shown.size())
                .filter(row ->
                        y < rows.getChildren().get(row).getBoundsInParent().getMaxY())
                .findFirst()
                .orElse(shown.size() - 1);
    }

    private void mark(int target) {
        IntStream.range(0, shown.size())
                .forEach(row -> rows.getChildren().get(row).pseudoClassStateChanged(DROP_TARGET, row == target));
    }

    private void focus(int row) {
        if (row >= shown.size()) {
            entry.line().requestFocus();
        } else if (row >= 0) {
            Focus.first(rows.getChildren().get(row));
        }
    }
}
