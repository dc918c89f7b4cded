package dev.firedraft.ui.inspector.parts;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Boxes for a value that has to suit a field. */
public final class ValueBoxes {
    private static final String SOME_TIME = "2025-01-31T12:00:00Z";
    private static final Pattern INSTANT = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T.+)?");

    /**
     * What a box takes.
     *
     * @param field what each value is compared with or written to; empty where that is not known
     * @param references the {@code $names} to offer; with none, a dollar is only a dollar
     */
    public record Wanted(Optional<Field> field, boolean list, Optional<Supplier<List<String>>> references) {}

    private ValueBoxes() {}

    public static TextBox<Value> box(Form form, String name, Lens<Value> lens, Supplier<Wanted> wanted) {
        Codec<Value> codec = new Codec<>(
                value -> notation(wanted.get()).format(value),
                text -> notation(wanted.get()).parse(text));
        return TextBox.live(form, name, lens, codec)
                .styled("code")
                .doubting(value -> doubt(value, wanted.get()))
                .suggesting(text -> suggestions(wanted.get()));
    }

    public static TextBox<Value> literal(Form form, String name, Lens<Value> lens, Supplier<Optional<Field>> field) {
        return box(form, name, lens, () -> new Wanted(field.get(), false, Optional.empty()));
    }

    /** A literal that the field could hold, and null for a type that has none. */
    public static Value example(Optional<Field> field) {
        return field.flatMap(known -> known.allowed().stream().findFirst()).orElseGet(() -> switch (field.map(
                        Field::type)
                .orElse(FieldType.STRING)) {
            case BOOLEAN -> new Value.Bool(true);
            case INTEGER, DOUBLE ->
                field.flatMap(known -> known.constraint(Constraint.Range.class))
                        .flatMap(range -> range.ends().stream().findFirst())
                        .orElse(new Value.Decimal(BigDecimal.ONE));
            case STRING -> new Value.Text("");
            case TIMESTAMP -> new Value.Text(SOME_TIME);
            case ONE_OF -> example(field.flatMap(known -> known.oneOf().stream().findFirst()));
            case GEOPOINT, BYTES, REFERENCE, ARRAY, MAP, VECTOR -> new Value.Null();
        });
    }

    /** The values of a typed list, which must have some. */
    public static List<Value> some(Value typed) {
        List<Value> values = ((Value.ListOf) typed).values();
        EditRefused.require(!values.isEmpty(), "Enter the values, with commas between them.");
        return values;
    }

    private static ValueText notation(Wanted wanted) {
        boolean textual = wanted.field().map(Field::type).orElse(null) == FieldType.STRING;
        ValueText.Outline outline = wanted.list() ? ValueText.Outline.LIST : ValueText.Outline.ONE;
        return new ValueText(wanted.references().isPresent(), textual, outline);
    }

    private static List<String> suggestions(Wanted wanted) {
        List<Value> literals = new ArrayList<>();
        wanted.field().ifPresent(field -> {
            literals.addAll(field.allowed());
            if (field.type() == FieldType.BOOLEAN) {
                literals.addAll(List.of(new Value.Bool(true), new Value.Bool(false)));
            }
            if (field.nullable()) {
                literals.add(new Value.Null());
            }
        });
        List<String> references = wanted.references().map(Supplier::get).orElse(List.of());
        return Lists.concat(Lists.map(literals, notation(wanted)::format), references);
    }

    private static String doubt(Value value, Wanted wanted) {
        List<Value> each = wanted.list() && value instanceof Value.ListOf list ? list.values() : List.of(value);
        return wanted.field().stream()
                .flatMap(field -> each.stream().map(one -> doubt(one, field)))
                .filter(reason -> !reason.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String doubt(Value value, Field field) {
        if (value.isUnknown() || value instanceof Value.Caller || value instanceof Value.Null) {
            return "";
        }
        if (field.type().isNumber() && !(value instanceof Value.Decimal)) {
            return "This field holds a number.";
        }
        if (field.type() == FieldType.BOOLEAN && !(value instanceof Value.Bool)) {
            return "This field holds true or false.";
        }
        if (field.type() == FieldType.TIMESTAMP
                && !(value instanceof Value.Text text
                        && INSTANT.matcher(text.value()).matches())) {
            return "This field holds a time, such as " + SOME_TIME + ".";
        }
        return field.allowed().isEmpty() || field.allowed().contains(value)
                ? ""
                : "This is not one of the field's allowed values.";
    }
}
