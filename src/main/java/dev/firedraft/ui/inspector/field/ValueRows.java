package dev.firedraft.ui.inspector.field;

import dev.firedraft.access.Literals;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.ValueText;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/** What a field's value must be like: in a range, of a form, or one of a few. */
record ValueRows(Form form, Lens<Field> field, Extras extras) {
    private static final Constraint.Range OPEN = new Constraint.Range(null, null);
    private static final Map<FieldType, String> EXAMPLE_PROMPTS = Map.of(
            FieldType.STRING, "one, another",
            FieldType.INTEGER, "1, 20",
            FieldType.DOUBLE, "0.5, 20",
            FieldType.TIMESTAMP, "2025-01-31T12:00:00Z");
    private static final Codec<Value> END = new Codec<>(ValueText.LITERAL::format, text -> {
        Value end = text.isBlank() ? new Value.Null() : ValueText.LITERAL.parse(text);
        EditRefused.require(
                end instanceof Value.Decimal || Constraint.Range.fromNow(end).isPresent(),
                "Enter a number, or a time such as now, now-5m or now+30d.");
        return end;
    });

    /** An enum's value as a label, and as a key of its shares. */
    static String text(Value value) {
        return value instanceof Value.Text text ? text.value() : value.describe();
    }

    /** Those of an enum or a boolean; none for a field that may hold many. */
    static List<Value> fewValues(Field field) {
        return field.allowed().isEmpty() && field.type() == FieldType.BOOLEAN
                ? List.of(new Value.Bool(false), new Value.Bool(true))
                : field.allowed();
    }

    Node build(Lens<List<Value>> allowed) {
        Lens<Constraint.Range> range = field.part(
                old -> old.constraint(Constraint.Range.class).orElse(OPEN),
                (old, changed) -> old.with(Constraint.Range.class, changed.equals(OPEN) ? null : changed));
        return form.group(
                allowed(allowed.unless(List.of())),
                shares(),
                examples(),
                end(
                        "Minimum",
                        range.optional(
                                Constraint.Range::minimum, (old, end) -> new Constraint.Range(end, old.maximum())),
                        "0",
                        "now-5m"),
                end(
                        "Maximum",
                        range.optional(
                                Constraint.Range::maximum, (old, end) -> new Constraint.Range(old.minimum(), end)),
                        "1000",
                        "now+30d"),
                extras.rowIfAny(
                        "Format",
                        "Format, such as e-mail",
                        stated(Format.class),
                        () -> forString(Format.EMAIL),
                        format -> Views.grow(Pickers.word(form, "Format", format))),
                extras.rowIfAny(
                        "Pattern",
                        "Pattern to match",
                        stated(Constraint.Matches.class),
                        () -> forString(new Constraint.Matches(".+")),
                        this::pattern));
    }

    private boolean is(FieldType type) {
        return field.get().type() == type;
    }

    private <T> Optional<T> forString(T start) {
        return Optional.of(start).filter(any -> is(FieldType.STRING));
    }

    private <T extends Constraint> Lens<Optional<T>> stated(Class<T> kind) {
        return field.part(old -> old.constraint(kind), (old, changed) -> old.with(kind, changed.orElse(null)));
    }

    /** It waits for Enter, since uses follow a renamed value and a dropped one takes its transitions along. */
    private Node allowed(Lens<Optional<List<Value>>> allowed) {
        Supplier<ValueText> notation = () -> new ValueText(false, is(FieldType.STRING), ValueText.Outline.LIST);
        Codec<List<Value>> codec = new Codec<>(
                values -> notation.get().format(new Value.ListOf(values)),
                text -> ValueBoxes.some(notation.get().parse(text)));
        Supplier<Optional<List<Value>>> start = () ->
                (field.get().type().isNumber() ? Optional.of("1, 2") : forString("first, second")).map(codec.parse());
        return extras.rowIfAny(
                "One of",
                "List of allowed values",
                allowed,
                start,
                values ->
                        TextBox.wrapping(form, "Allowed values", values, codec).code());
    }

    /** Always there, so that typing is all that it takes. An enum's values are its examples. */
    private Node examples() {
        Lens<List<Value>> examples = field.part(Field::examples, Field::withExamples);
        Supplier<ValueText> notation = () -> new ValueText(false, is(FieldType.STRING), ValueText.Outline.LIST);
        Codec<List<Value>> codec = new Codec<>(
                values -> values.isEmpty() ? "" : notation.get().format(new Value.ListOf(values)),
                text -> text.isBlank()
                        ? List.of()
                        : ValueBoxes.some(notation.get().parse(text)));
        return form.onlyIf(
                () -> !examples.get().isEmpty()
                        || (EXAMPLE_PROMPTS.containsKey(field.get().type())
                                && field.get().allowed().isEmpty()
                                && field.get().references() == null),
                () -> Row.labelled(
                        "Examples",
                        TextBox.wrapping(form, "Examples", examples, codec)
                                .prompt(() ->
                                        EXAMPLE_PROMPTS.getOrDefault(field.get().type(), ""))
                                .doubting(this::misfit)
                                .code()));
    }

    private String misfit(List<Value> examples) {
        FieldType type = field.get().type();
        return Lists.first(
                        examples,
                        value -> EXAMPLE_PROMPTS.containsKey(type)
                                && !(value instanceof Value.Null)
                                && !Literals.isOfType(value, type))
                .map(value -> value.describe() + " is no " + Words.of(type) + ".")
                .orElse("");
    }

    private Node shares() {
        Lens<Map<String, Amount>> shares = field.part(Field::shares, Field::withShares);
        // The row must not vanish under the typist.
        Lens<Map<String, Amount>> kept = shares.seenAs(all -> all, all -> {
            EditRefused.require(!all.isEmpty(), "Enter a share, or remove the shares.");
            return all;
        });
        Supplier<List<String>> values = () -> Lists.map(fewValues(field.get()), ValueRows::text);
        // A share of a value that the enum has lost has to be seen to be removed.
        Supplier<List<String>> names = () -> Lists.union(
                values.get(), shares.get().keySet().stream().sorted().toList());
        Node part = form.onlyIf(
                () -> !shares.get().isEmpty(),
                () -> form.group(
                        extras.removable(
                                "Shares",
                                "Share of each value",
                                Views.grow(Views.label("of the documents, 0 to 1", "muted")),
                                () -> shares.with(Map.of())),
                        Frames.inset(form.each(
                                names,
                                name -> Row.of(
                                        Views.label(name, "code", "narrow"),
                                        AmountBoxes.optional(
                                                        form,
                                                        "Share of " + name,
                                                        Lens.entry(kept, name),
                                                        () -> "part of the rest")
                                                .wide())))));
        extras.offer(
                "Share of each value",
                () -> shares.get().isEmpty() && !values.get().isEmpty(),
                () -> {
                    String first = values.get().get(0);
                    form.set("Add share of each value", shares, Map.of(first, new Amount("0.5")));
                    Focus.last(part, "Share of " + first);
                });
        return part;
    }

    private Node end(String name, Lens<Optional<Value>> end, String number, String time) {
        Supplier<Optional<Value>> start = () -> Optional.of(is(FieldType.TIMESTAMP) ? time : number)
                .filter(any -> is(FieldType.TIMESTAMP) || field.get().type().isNumber())
                .map(END.parse());
        return extras.rowIfAny(
                name,
                name,
                end,
                start,
                value -> TextBox.live(form, name, value, END)
                        .doubting(this::doubt)
                        .code());
    }

    private String doubt(Value end) {
        if (is(FieldType.TIMESTAMP) != (end instanceof Value.Decimal)) {
            return "";
        }
        return is(FieldType.TIMESTAMP)
                ? "This field holds a time, so enter one such as now or now+30d."
                : "This field holds a number.";
    }

    private Node pattern(Lens<Constraint.Matches> matches) {
        return TextBox.live(form, "Pattern", matches, new Codec<>(Constraint.Matches::pattern, Constraint.Matches::new))
                .doubting(typed -> typed.fault()
                        .map(fault -> "This is no RE2 expression: " + fault + ".")
                        .orElse(""))
                .code();
    }
}
