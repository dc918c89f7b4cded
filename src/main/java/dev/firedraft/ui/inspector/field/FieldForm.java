package dev.firedraft.ui.inspector.field;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.Dependents;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;

/** One field, or an array's element, or a map's value. */
public final class FieldForm {
    private final Form form;
    private final FieldSelector selector;
    private final Supplier<FieldRef> ref;
    private final Lens<Field> field;
    /** The text that was last measured. It is only a way to state a size, and the model does not keep it. */
    private String example = "";

    public FieldForm(Form form, FieldSelector selector, Supplier<FieldRef> ref) {
        this.form = form;
        this.selector = selector;
        this.ref = ref;
        field = selector.lens(ref);
    }

    static MenuButton typePicker(Form form, Lens<Field> field, boolean inArray) {
        return Pickers.one(
                form,
                "Type",
                field.part(Field::type, FieldEdits::retyped),
                () -> Stream.of(FieldType.values())
                        .filter(type -> !inArray || type != FieldType.ARRAY)
                        .toList(),
                Words::of);
    }

    public Node build() {
        Button up = Views.styled(Views.link("", () -> selector.select(ref.get().parent())), "back");
        up.setAccessibleText("Back to what holds the field");
        form.watch(() -> up.setText("‹ " + holderText(ref.get().parent())));
        Button delete = Views.icon(Feather.TRASH_2, "Delete", () -> {});
        delete.setOnAction(event -> selector.delete(delete, ref.get()));
        boolean element = ref.get().isElement();
        Views.show(delete, !element);
        return Frames.page(
                Frames.head(
                        Views.line(up, Views.gap(), delete),
                        element
                                ? Views.label("Each one", "title-text")
                                : Frames.title(TextBox.onEnter(
                                        form,
                                        "Field name",
                                        () -> field.get().name(),
                                        Codec.NAME,
                                        name -> selector.rename(ref.get(), name))),
                        Frames.description(form, field.part(Field::description, Field::withDescription))),
                Frames.tiles(
                        Frames.tile(
                                form,
                                () -> measure()
                                        .map(known ->
                                                Figures.bytes(known.bytes().typical())),
                                () -> measure().filter(Sizes.Measure::assumed).isPresent()
                                        ? "typical, assumed"
                                        : "typical"),
                        Frames.tile(
                                form,
                                () -> measure()
                                        .map(known ->
                                                Figures.bytes(known.bytes().max())),
                                () -> "at most")),
                shape(),
                form.section("Rules and indexes", true, () -> "", this::flags),
                form.section(
                        "Used by",
                        false,
                        () -> "",
                        () -> form.label(
                                () -> Dependents.of(form.model(), ref.get()).stream()
                                        .reduce((first, second) -> first + "\n" + second)
                                        .orElse("Nothing names this field."),
                                "muted",
                                "wrap")));
    }

    private static String holderText(FieldRef holder) {
        return Stream.of(
                        Stream.of(holder.collection().collectionId()),
                        Stream.ofNullable(holder.variant()),
                        holder.path().segments().stream().filter(segment -> !segment.isEmpty()))
                .flatMap(names -> names)
                .collect(joining(" › "));
    }

    private Node shape() {
        FieldMeaningRows meaning =
                new FieldMeaningRows(form, field, () -> ref.get().collection());
        boolean inArray = ref.get().isElement()
                && FieldEdits.require(form.model(), ref.get().parent()).type() == FieldType.ARRAY;
        return Views.column(
                Row.labelled("Type", Views.grow(typePicker(form, field, inArray))),
                form.when(() -> field.get().type(), this::details),
                meaning.build());
    }

    private Node details(FieldType type) {
        return switch (type) {
            case STRING -> Views.column(size(StorageSize.TERMINATOR), example());
            case BYTES, REFERENCE -> size(0);
            case VECTOR -> length("Dimension", Defaults.VECTOR_DIMENSION);
            case ARRAY -> Views.column(length("Elements", Defaults.LENGTH), each("Each element"));
            case MAP -> map();
            default -> form.onlyIf(() -> !field.get().size().equals(Spread.NONE), () -> size(0));
        };
    }

    private Node size(int overhead) {
        return AmountBoxes.spread(
                form,
                "Bytes",
                "Size in bytes",
                field.part(Field::size, Field::withSize),
                () -> measure()
                        .map(known -> Figures.number(known.bytes().typical() - overhead)
                                + (known.assumed() ? " assumed" : " implied"))
                        .orElse(""));
    }

    private Node example() {
        Lens<String> measured = new Lens<>(() -> example, text -> {
            example = text;
            return text.isEmpty()
                    ? form.model()
                    : field.with(
                            field.get().withSize(field.get().size().withTypical(Amount.of(StorageSize.utf8(text)))));
        });
        return Row.labelled(
                "Example",
                TextBox.lines(form, "Example text", measured, 1)
                        .prompt(() -> "Type one to measure it")
                        .wide());
    }

    private Node length(String name, int assumed) {
        return AmountBoxes.spread(
                form, name, name, field.part(Field::length, Field::withLength), () -> AmountBoxes.assumed(assumed));
    }

    private Node map() {
        Lens<Boolean> keysAreData = field.part(
                map -> map.values() != null,
                (map, data) -> data
                        ? map.withValues(Field.of("", FieldType.STRING))
                        : map.withValues(null).withKeySize(Spread.NONE).withLength(Spread.NONE));
        return Views.column(
                form.onlyIf(
                        () -> !keysAreData.get() || !field.get().fields().isEmpty(),
                        () -> new FieldList(form, selector, ref).build()),
                Pickers.check(form, "Its keys are data, such as ids", keysAreData),
                form.onlyIf(
                        keysAreData::get,
                        () -> Views.column(
                                length("Entries", Defaults.LENGTH),
                                AmountBoxes.spread(
                                        form,
                                        "Key bytes",
                                        "Key bytes",
                                        field.part(Field::keySize, Field::withKeySize),
                                        () -> AmountBoxes.assumed(Defaults.KEY_BYTES)),
                                each("Each value"))));
    }

    private Node each(String title) {
        Supplier<FieldRef> element = () -> ref.get().element();
        return Frames.card(
                Views.line(
                        Views.label(title, "heading"),
                        Views.gap(),
                        Views.icon(
                                Feather.CHEVRON_RIGHT,
                                "Open " + title.toLowerCase(Locale.ROOT),
                                () -> selector.select(element.get()))),
                new FieldForm(form, selector, element).shape());
    }

    private Node flags() {
        Lens<Boolean> serverTime = flag(Flag.SERVER_TIME);
        Lens<Boolean> ttl = flag(Flag.TTL);
        return Views.column(
                Pickers.check(form, "Optional: a document may lack it", flag(Flag.OPTIONAL)),
                Pickers.check(form, "May be null", flag(Flag.NULLABLE)),
                Pickers.check(form, "Cannot change once written", flag(Flag.IMMUTABLE)),
                Pickers.check(form, "Only servers write it", flag(Flag.SERVER_ONLY)),
                form.onlyIf(
                        () -> field.get().type() == FieldType.TIMESTAMP || serverTime.get() || ttl.get(),
                        () -> Views.column(
                                Pickers.check(form, "Is the server's time of the write", serverTime),
                                Pickers.check(form, "The document expires at this time (TTL)", ttl))),
                Pickers.check(form, "Indexed", flag(Flag.UNINDEXED).seenAs(set -> !set, indexed -> !indexed)));
    }

    private Optional<Sizes.Measure> measure() {
        Analysis analysis = form.analysis();
        return analysis.collection(ref.get().collection())
                .flatMap(holder -> ref.get()
                        .find(analysis.model())
                        .map(known -> analysis.storage().sizes().value(holder.collection(), known)));
    }

    private Lens<Boolean> flag(Flag flag) {
        return field.part(old -> old.is(flag), (old, set) -> old.with(flag, set));
    }
}
