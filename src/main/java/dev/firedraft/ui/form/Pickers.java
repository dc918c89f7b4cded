package dev.firedraft.ui.form;

import static dev.firedraft.ui.form.Views.styled;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.Region;

/** Controls that choose among values. */
public final class Pickers {
    private Pickers() {}

    public static <T> MenuButton one(
            Form form, String name, Lens<T> lens, Supplier<List<T>> choices, Function<T, String> text) {
        return picker(form, name, () -> text.apply(lens.get()), () -> items(form, name, lens, choices.get(), text));
    }

    public static <E extends Enum<E>> MenuButton word(Form form, String name, Lens<E> lens) {
        return constant(form, name, lens, Words::of);
    }

    public static <E extends Enum<E>> MenuButton constant(
            Form form, String name, Lens<E> lens, Function<E, String> text) {
        return one(
                form, name, lens, () -> List.of(lens.get().getDeclaringClass().getEnumConstants()), text);
    }

    /** Among names, in the code font and as wide as its row. */
    public static MenuButton name(Form form, String name, Lens<String> lens, Supplier<List<String>> choices) {
        return Views.grow(styled(one(form, name, lens, choices, text -> text), "code"));
    }

    /** Among the kinds of a sealed type, each given by the value that it starts as. */
    public static <T> MenuButton kind(
            Form form, String name, Lens<T> lens, Supplier<List<T>> starts, Function<T, String> text) {
        UnaryOperator<T> kept = start -> start.getClass().equals(lens.get().getClass()) ? lens.get() : start;
        return one(form, name, lens, () -> Lists.map(starts.get(), kept), text);
    }

    /** What is chosen stays in the order in which it was chosen. */
    public static <T> MenuButton several(
            Form form, String name, Lens<List<T>> lens, Supplier<List<T>> choices, Function<T, String> text) {
        Supplier<String> listed = () -> Lists.join(lens.get(), text, ", ");
        return styled(picker(form, name, listed, () -> ticks(form, name, lens, choices.get(), text)), "several");
    }

    /** One of the declared fields or, by its path, one under a key that is data. */
    public static MenuButton field(Form form, String name, Lens<FieldPath> lens, Supplier<List<FieldPath>> choices) {
        MenuButton button = one(form, name, lens, choices, FieldPath::toString);
        return withOtherPath(button, path -> form.set(TextBox.labelOf(name), lens, path));
    }

    public static MenuButton fields(
            Form form, String name, Lens<List<FieldPath>> lens, Supplier<List<FieldPath>> choices) {
        MenuButton button = several(form, name, lens, choices, FieldPath::toString);
        return withOtherPath(
                button,
                path -> form.change(
                        TextBox.labelOf(name), lens, old -> old.contains(path) ? old : Lists.append(old, path)));
    }

    public static CheckBox check(Form form, String text, Lens<Boolean> lens) {
        CheckBox check = new CheckBox(text);
        check.setAccessibleText(text);
        check.setWrapText(true);
        check.setMinHeight(Region.USE_PREF_SIZE);
        check.setOnAction(event -> {
            form.set("Change “" + check.getAccessibleText() + "”", lens, check.isSelected());
            form.refresh();
        });
        form.watch(() -> check.setSelected(lens.get()));
        return check;
    }

    private static MenuButton picker(Form form, String name, Supplier<String> text, Supplier<List<MenuItem>> items) {
        MenuButton button = styled(Menus.button(name, items), "picker");
        Views.tip(button, () -> name + ": " + button.getText());
        form.watch(() -> {
            button.setText(text.get().isEmpty() ? "none" : text.get());
            button.setAccessibleHelp(text.get());
        });
        return button;
    }

    private static <T> List<MenuItem> items(
            Form form, String name, Lens<T> lens, List<T> choices, Function<T, String> text) {
        return Lists.map(
                choices,
                choice -> Menus.ticked(text.apply(choice), choice.equals(lens.get()), () -> {
                    if (!choice.equals(lens.get())) {
                        form.set(TextBox.labelOf(name), lens, choice);
                    }
                }));
    }

    private static <T> List<MenuItem> ticks(
            Form form, String name, Lens<List<T>> lens, List<T> choices, Function<T, String> text) {
        List<T> chosen = lens.get();
        return Lists.map(Lists.distinct(Lists.concat(choices, chosen)), choice -> {
            int at = chosen.indexOf(choice);
            List<T> toggled = at < 0 ? Lists.append(chosen, choice) : Lists.remove(chosen, at);
            return Menus.ticked(text.apply(choice), at >= 0, () -> form.set(TextBox.labelOf(name), lens, toggled));
        });
    }

    private static MenuButton withOtherPath(MenuButton button, Consumer<FieldPath> chosen) {
        Runnable ask = () -> Popups.askText(
                button,
                "Field path",
                "Dots lead into maps, as in roles.admin.",
                text -> chosen.accept(FieldPath.parse(text)));
        button.addEventHandler(
                MenuButton.ON_SHOWING,
                event -> button.getItems().addAll(new SeparatorMenuItem(), Menus.item("Another path…", ask)));
        return styled(button, "code");
    }

    /** A field or a wildcard that holds an id. */
    public static Node holder(
            Form form, String name, Lens<FieldOrWildcard> holder, Supplier<List<FieldOrWildcard>> choices) {
        Lens<String> text = holder.seenAs(FieldOrWildcard::toString, FieldOrWildcard::parse);
        return name(form, name, text, () -> Lists.map(choices.get(), FieldOrWildcard::toString));
    }
}
