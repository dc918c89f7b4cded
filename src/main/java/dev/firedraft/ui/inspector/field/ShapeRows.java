package dev.firedraft.ui.inspector.field;

import dev.firedraft.amount.Defaults;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.DefaultLimits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.EnumEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A field's type, its size and what its value stands for, and the same for the types inside it. */
final class ShapeRows {
    private final Form form;
    private final FieldSelector selector;
    private final Supplier<FieldRef> ref;
    private final Lens<Field> field;
    private final List<FieldType> barred;
    /** Alternatives share their paths, so inside one {@code ref} may lead to a namesake, and only {@code field} is sure. */
    private final boolean inAlternative;

    ShapeRows(Form form, FieldSelector selector, Supplier<FieldRef> ref) {
        this(
                form,
                selector,
                ref,
                selector.lens(ref),
                barredIn(
                        ref.get().isElement()
                                ? FieldEdits.require(form.model(), ref.get().parent())
                                        .type()
                                : FieldType.MAP),
                false);
    }

    private ShapeRows(
            Form form,
            FieldSelector selector,
            Supplier<FieldRef> ref,
            Lens<Field> field,
            List<FieldType> barred,
            boolean inAlternative) {
        this.form = form;
        this.selector = selector;
        this.ref = ref;
        this.field = field;
        this.barred = barred;
        this.inAlternative = inAlternative;
    }

    static MenuButton typePicker(Form form, Lens<Field> field, List<FieldType> barred) {
        List<FieldType> types = Lists.filter(List.of(FieldType.values()), type -> !barred.contains(type));
        return Pickers.one(form, "Type", field.part(Field::type, FieldEdits::retyped), () -> types, Words::of);
    }

    Node build() {
        return Views.column(Row.filled("Type", typePicker(form, field, barred)), belowType());
    }

    Optional<Sizes.Measure> measure() {
        Analysis analysis = form.analysis();
        Optional<Field> measured =
                inAlternative ? Optional.of(field.get()) : ref.get().find(analysis.model());
        return analysis.collection(ref.get().collection())
                .flatMap(holder ->
                        measured.map(known -> analysis.storage().sizes().value(holder.collection(), known)));
    }

    private static List<FieldType> barredIn(FieldType holder) {
        return holder == FieldType.ARRAY ? List.of(FieldType.ARRAY) : List.of();
    }

    private ShapeRows inner(Supplier<FieldRef> at, Lens<Field> part, List<FieldType> without) {
        return new ShapeRows(form, selector, at, part, without, true);
    }

    private Node belowType() {
        Lens<List<Value>> allowed = inAlternative
                ? field.part(Field::allowed, Field::withAllowed)
                : new Lens<>(() -> field.get().allowed(), values -> EnumEdits.set(form.model(), ref.get(), values));
        return Views.column(
                form.when(() -> field.get().type(), this::details),
                new FieldMeaningRows(form, field, ref).build(allowed, inAlternative));
    }

    private Node details(FieldType type) {
        return switch (type) {
            case STRING -> size(StorageSize.TERMINATOR, true);
            case BYTES -> size(0, true);
            case REFERENCE -> size(0, false);
            case VECTOR -> length("Dimension", Defaults.VECTOR_DIMENSION, false);
            case ARRAY ->
                Views.column(
                        length("Elements", Defaults.LENGTH, true),
                        each("Each element", field.part(Field::element, Field::withItems)));
            case MAP -> map();
            case ONE_OF -> alternatives();
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT ->
                form.onlyIf(() -> !field.get().size().equals(Spread.NONE), () -> size(0, false));
        };
    }

    private Node size(int overhead, boolean hasMin) {
        Function<Sizes.Measure, String> unstated = known ->
                Figures.number(known.bytes().typical() - overhead) + (known.assumed() ? " assumed" : " implied");
        Lens<Spread> size = field.part(Field::size, Field::withSize);
        return AmountBoxes.spread(
                form,
                "Bytes",
                "Size in bytes",
                size,
                () -> measure().map(unstated).orElse(""),
                hasMin);
    }

    private Node length(String name, int assumed, boolean hasMin) {
        return AmountBoxes.spread(
                form,
                name,
                name,
                field.part(Field::length, Field::withLength),
                () -> AmountBoxes.assumed(assumed),
                hasMin);
    }

    private Node map() {
        Lens<Boolean> keysAreData = field.part(
                map -> map.values() != null,
                (map, data) -> data
                        ? DefaultLimits.of(map.withFields(List.of()).withValues(Field.of("", FieldType.STRING)))
                                .withFields(map.fields())
                        : map.withValues(null).withKeySize(Spread.NONE).withLength(Spread.NONE));
        Supplier<Node> entries = () -> Views.column(
                length("Entries", Defaults.LENGTH, true),
                AmountBoxes.spread(
                        form, "Key bytes", field.part(Field::keySize, Field::withKeySize), Defaults.KEY_BYTES));
        BooleanSupplier counted = () -> keysAreData.get()
                || !field.get().length().equals(Spread.NONE)
                || !field.get().keySize().equals(Spread.NONE);
        return Views.column(
                form.onlyIf(
                        () -> !keysAreData.get() || !field.get().fields().isEmpty(),
                        () -> inAlternative ? members() : new FieldList(form, selector, ref).build()),
                Pickers.check(form, "Its keys are data, such as ids", keysAreData),
                form.onlyIf(counted, entries),
                form.onlyIf(
                        keysAreData::get,
                        () -> each("Each value", Lens.present(field.optional(Field::values, Field::withValues)))));
    }

    private Node each(String title, Lens<Field> value) {
        Supplier<FieldRef> element = () -> ref.get().element();
        if (inAlternative) {
            return Frames.inset(
                    Views.label(title, "heading"),
                    inner(element, value, barredIn(field.get().type())).build());
        }
        Node open = Views.icon(
                Feather.CHEVRON_RIGHT, "Open " + title.toLowerCase(Locale.ROOT), () -> selector.select(element.get()));
        return Frames.card(
                Views.line(Views.label(title, "heading"), Views.gap(), open),
                new ShapeRows(form, selector, element).build());
    }

    private Node alternatives() {
        Lens<List<Field>> all = field.part(Field::oneOf, Field::withOneOf);
        List<FieldType> without = Lists.append(barred, FieldType.ONE_OF);
        VBox cards = form.rows(all::get, index -> {
            Lens<Field> one = Lens.item(all, index);
            Node head = new Extras(form)
                    .removable(
                            index == 0 ? "Either" : "Or",
                            "The alternative",
                            Views.grow(typePicker(form, one, without)),
                            () -> {
                                EditRefused.require(
                                        all.get().size() > 1,
                                        "It needs an alternative. Choose another type for the field instead.");
                                return all.with(Lists.remove(all.get(), index));
                            });
            return Frames.card(head, inner(ref, one, without).belowType());
        });
        Function<FieldType, MenuItem> adding = type -> Menus.item(
                Words.of(type),
                () -> form.change(
                        "Add an alternative", all, old -> Lists.append(old, DefaultLimits.of(Field.of("", type)))));
        return Views.column(
                cards,
                Frames.left(Menus.adder(
                        "+ Add an alternative",
                        () -> Lists.map(
                                Lists.filter(List.of(FieldType.values()), type -> !without.contains(type)), adding))));
    }

    /** Those of a map inside an alternative, which have no form of their own to open. */
    private Node members() {
        Lens<List<Field>> all = field.part(Field::fields, Field::withFields);
        Predicate<String> taken = name -> Field.find(all.get(), name).isPresent();
        VBox rows = form.rows(all::get, index -> {
            Lens<Field> member = Lens.item(all, index);
            Lens<String> name = new Lens<>(() -> member.get().name(), typed -> renamed(member, typed));
            Node box = TextBox.onEnter(form, "Member name", name, Codec.NAME).code();
            return Frames.inset(
                    new Extras(form).removable("", "The member", box, () -> all.with(Lists.remove(all.get(), index))),
                    inner(() -> ref.get().child(name.get()), member, List.of()).build(),
                    Views.line(
                            Pickers.check(form, "Optional", flag(member, Flag.OPTIONAL)),
                            Pickers.check(form, "Nullable", flag(member, Flag.NULLABLE))));
        });
        Supplier<Model> added = () -> {
            // With its first member a map has known keys, which need no limit.
            Field map = all.get().isEmpty() && field.get().values() == null
                    ? field.get().withLength(Spread.NONE).withKeySize(Spread.NONE)
                    : field.get();
            return field.with(map.withFields(Lists.append(
                    all.get(), DefaultLimits.of(Field.of(Names.unique("field", taken), FieldType.STRING)))));
        };
        return Views.column(rows, Frames.adder(form, rows, "a member", "Member name", added));
    }

    /** Its uses follow, unless another alternative has a member of either name. */
    private Model renamed(Lens<Field> member, String name) {
        FieldRef old = ref.get().child(member.get().name());
        EditRefused.require(
                name.equals(member.get().name())
                        || (!name.isEmpty()
                                && Field.find(field.get().fields(), name).isEmpty()),
                "Enter a name that no other member has.");
        Model alone = member.with(member.get().withName(name));
        boolean shared = old.find(alone).isPresent()
                || ref.get().child(name).find(form.model()).isPresent();
        return shared ? alone : FieldEdits.rename(form.model(), old, name);
    }

    static Lens<Boolean> flag(Lens<Field> field, Flag flag) {
        return field.part(old -> old.is(flag), (old, set) -> old.with(flag, set));
    }
}
