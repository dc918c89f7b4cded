package dev.firedraft.ui.form;

import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** Rows that are shown only while they say something, and one menu that offers those that do not yet. */
public final class Extras {
    private final Form form;
    private final List<Supplier<Stream<MenuItem>>> offers = new ArrayList<>();

    public Extras(Form form) {
        this.form = form;
    }

    /**
     * A row for a value that may be absent.
     *
     * @param name what the menu calls it
     * @param initial empty while there is nothing that it could be
     */
    public <T> Node rowIfAny(
            String label,
            String name,
            Lens<Optional<T>> lens,
            Supplier<Optional<T>> initial,
            Function<Lens<T>, Node> editor) {
        VBox part = form.onlyIf(
                () -> lens.get().isPresent(),
                () -> removable(label, name, editor.apply(Lens.present(lens)), () -> lens.with(Optional.empty())));
        offer(name, () -> lens.get().isEmpty() && initial.get().isPresent(), () -> {
            form.set("Add " + StringUtils.uncapitalize(name), lens, initial.get());
            Focus.first(part);
        });
        return part;
    }

    public <T> Node row(String label, String name, Lens<Optional<T>> lens, T initial, Function<Lens<T>, Node> editor) {
        return rowIfAny(label, name, lens, () -> Optional.of(initial), editor);
    }

    /** A row for each item of a list; rows after the first are labelled {@code then}. */
    public <T> Node list(
            String label,
            String then,
            String name,
            Lens<List<T>> lens,
            Supplier<Optional<T>> initial,
            Function<Lens<T>, Node> editor) {
        VBox part = form.rows(lens::get, index -> {
            Node item = editor.apply(Lens.item(lens, index));
            return removable(index == 0 ? label : then, name, item, () -> lens.with(Lists.remove(lens.get(), index)));
        });
        offerItem(name, lens, initial, part);
        return part;
    }

    /** Offers to add an item to a list whose rows are in {@code part}. */
    public <T> void offerItem(String name, Lens<List<T>> lens, Supplier<Optional<T>> initial, VBox part) {
        offer(name, () -> initial.get().isPresent(), () -> {
            form.change(
                    "Add " + StringUtils.uncapitalize(name),
                    lens,
                    old -> Lists.append(old, initial.get().orElseThrow()));
            Lists.last(part.getChildren()).ifPresent(Focus::first);
        });
    }

    public void offer(String text, BooleanSupplier open, Runnable add) {
        offerEach(() -> open.getAsBoolean() ? Stream.of(Menus.item(text, add)) : Stream.empty());
    }

    public void offerEach(Supplier<Stream<MenuItem>> items) {
        offers.add(items);
    }

    public MenuButton menu(String text) {
        return Menus.adder(text, () -> offers.stream().flatMap(Supplier::get).toList());
    }

    /** A row with a button that takes it away. */
    public Row removable(String label, String name, Node editor, Supplier<Model> without) {
        String remove = "Remove " + StringUtils.uncapitalize(name);
        Button button = Views.styled(Views.icon(Feather.X, remove, () -> form.edit(remove, without)), "quiet");
        return label.isEmpty() ? Row.of(editor, button) : Row.labelled(label, editor, button);
    }
}
