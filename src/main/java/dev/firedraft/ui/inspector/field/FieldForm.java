package dev.firedraft.ui.inspector.field;

import static dev.firedraft.ui.form.Views.column;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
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
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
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
        List<FieldType> types = Lists.filter(List.of(FieldType.values()), type -> !inArray || type != FieldType.ARRAY);
        return Pickers.one(form, "Type", field.part(Field::type, FieldEdits::retyped), () -> types, Words::of);
    }

    public Node build() {
        Button up = Views.styled(Views.link("", () -> selector.select(ref.get().parent())), "back");
        up.setAccessibleText("Back to what holds the field");
        form.watch(() -> up.setText("‹ " + holderText(ref.get().parent())));
        Button delete = Views.icon(Feather.TRASH_2, "Delete", () -> {});
        delete.setOnAction(event -> selector.delete(delete, ref.get()));
        boolean element = ref.get().isElement();
        Views.show(delete, !element);
        Node title = element ? Views.label("Each one", "title-text") : Frames.title(selector.nameBox(ref));
        Node description = Frames.description(form, field.part(Field::description, Field::withDescription));
        Supplier<Optional<Extent>> bytes = () -> measure().map(Sizes.Measure::bytes);
        Supplier<String> typical =
                () -> measure().filter(Sizes.Measure::assumed).isPresent() ? "typical, assumed" : "typical";
        return Frames.page(
                Frames.head(Views.line(up, Views.gap(), delete), title, description),
                Frames.tiles(
                        Frames.tile(form, () -> bytes.get().map(Extent::typical).map(Figures::bytes), typical),
                        Frames.tile(
                                form,
                                "at most",
                                () -> bytes.get().map(Extent::max).map(Figures::bytes))),
                shape(),
                form.section("Rules and indexes", true, () -> "", this::flags),
                form.section("Used by", false, () -> "", () -> form.label(this::dependents, "muted", "wrap")));
    }

    private String dependents() {
        List<String> all = Dependents.of(form.model(), ref.get());
        return all.isEmpty() ? "Nothing names this field." : String.join("\n", all);
    }

    private static String holderText(FieldRef holder) {
        List<String> names = new ArrayList<>(List.of(holder.collection().collectionId()));
        Optional.ofNullable(holder.variant()).ifPresent(names::add);
        names.addAll(Lists.filter(holder.path().segments(), segment -> !segment.isEmpty()));
        return String.join(" › ", names);
    }

    private Node shape() {
        FieldMeaningRows meaning =
                new FieldMeaningRows(form, field, () -> ref.get().collection());
        boolean inArray = ref.get().isElement()
                && FieldEdits.require(form.model(), ref.get().parent()).type() == FieldType.ARRAY;
        return column(
                Row.filled("Type", typePicker(form, field, inArray)),
                form.when(() -> field.get().type(), this::details),
                meaning.build());
    }

    private Node details(FieldType type) {
        return switch (type) {
            case STRING -> column(size(StorageSize.TERMINATOR), example());
            case BYTES, REFERENCE -> size(0);
            case VECTOR -> length("Dimension", Defaults.VECTOR_DIMENSION);
            case ARRAY -> column(length("Elements", Defaults.LENGTH), each("Each element"));
            case MAP -> map();
            default -> form.onlyIf(() -> !field.get().size().equals(Spread.NONE), () -> size(0));
        };
    }

    private Node size(int overhead) {
        Function<Sizes.Measure, String> unstated = known ->
                Figures.number(known.bytes().typical() - overhead) + (known.assumed() ? " assumed" : " implied");
        Lens<Spread> size = field.part(Field::size, Field::withSize);
        return AmountBoxes.spread(
                form,
                "Bytes",
                "Size in bytes",
                size,
                () -> measure().map(unstated).orElse(""));
    }

    private Node example() {
        Lens<String> measured = new Lens<>(() -> example, text -> {
            example = text;
            Spread size = field.get().size().withTypical(Amount.of(StorageSize.utf8(text)));
            return text.isEmpty() ? form.model() : field.with(field.get().withSize(size));
        });
        return Row.labelled(
                "Example",
                TextBox.lines(form, "Example text", measured, 1)
                        .prompt(() -> "Type one to measure it")
                        .wide());
    }

    private Node length(String name, int assumed) {
        return AmountBoxes.spread(form, name, field.part(Field::length, Field::withLength), assumed);
    }

    private Node map() {
        Lens<Boolean> keysAreData = field.part(
                map -> map.values() != null,
                (map, data) -> data
                        ? map.withValues(Field.of("", FieldType.STRING))
                        : map.withValues(null).withKeySize(Spread.NONE).withLength(Spread.NONE));
        Lens<Spread> keySize = field.part(Field::keySize, Field::withKeySize);
        Supplier<Node> entries = () -> column(
                length("Entries", Defaults.LENGTH),
                AmountBoxes.spread(form, "Key bytes", keySize, Defaults.KEY_BYTES),
                each("Each value"));
        return column(
                form.onlyIf(
                        () -> !keysAreData.get() || !field.get().fields().isEmpty(),
                        () -> new FieldList(form, selector, ref).build()),
                Pickers.check(form, "Its keys are data, such as ids", keysAreData),
                form.onlyIf(keysAreData::get, entries));
    }

    private Node each(String title) {
        Supplier<FieldRef> element = () -> ref.get().element();
        String name = "Open " + title.toLowerCase(Locale.ROOT);
        Node open = Views.icon(Feather.CHEVRON_RIGHT, name, () -> selector.select(element.get()));
        Node head = Views.line(Views.label(title, "heading"), Views.gap(), open);
        return Frames.card(head, new FieldForm(form, selector, element).shape());
    }

    private Node flags() {
        Lens<Boolean> serverTime = flag(Flag.SERVER_TIME);
        Lens<Boolean> ttl = flag(Flag.TTL);
        return column(
                Pickers.check(form, "Optional: a document may lack it", flag(Flag.OPTIONAL)),
                Pickers.check(form, "May be null", flag(Flag.NULLABLE)),
                Pickers.check(form, "Cannot change once written", flag(Flag.IMMUTABLE)),
                Pickers.check(form, "Only servers write it", flag(Flag.SERVER_ONLY)),
                form.onlyIf(
                        () -> field.get().type() == FieldType.TIMESTAMP || serverTime.get() || ttl.get(),
                        () -> column(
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
