package dev.firedraft.ui.inspector.field;

/** A field's type, its size and what its value stands for, and the same for the types inside it. */
final class ShapeRows {
    private final Form form;
    private final FieldSelector selector;
    private final Supplier<FieldRef> ref;
    private final Lens<Field> field;
    private final List<FieldType> barred;
    /** Inside an alternative nothing has a {@link FieldRef} of its own, so {@code ref} is that of the field with the alternatives. */
    private final boolean inAlternative;

    /** The text that was last measured. It is only a way to state a size, and the model does not keep it. */
    private String example = "";

    ShapeRows(Form form, FieldSelector selector, Supplier<FieldRef> ref) {
        this(form, selector, ref, selector.lens(ref), barredIn(ref.get().isElement() ? FieldEdits.require(form.model(), ref.get().parent()).type() : FieldType.MAP), false);
    }

    private ShapeRows(Form form, FieldSelector selector, Supplier<FieldRef> ref, Lens<Field> field, List<FieldType> barred, boolean inAlternative) {
        this.form = form;
        this.selector = selector;
        this.ref = ref;
        this.field = field;
        this.barred = barred;
        this.inAlternative = inAlternative;
    }

    static MenuButton typePicker(Form form, Lens<Field> field, List<FieldType> barred) {
        List<FieldType> types = Lists.filter(List.of(FieldType.values()), type -> !barred.contains(type));
        return Pickers.one(form, "Type", field.part(Field::type, NewFields::retyped), () -> types, Words::of);
    }

    Node build() {
        return Views.column(Row.filled("Type", typePicker(form, field, barred)), belowType());
    }

    Optional<Sizes.Measure> measure() {
        Analysis analysis = form.analysis();
        Optional<Field> measured = inAlternative ? Optional.of(field.get()) : ref.get().find(analysis.model());
        return analysis.collection(ref.get().collection()).flatMap(holder -> measured.map(known -> analysis.storage().sizes().value(holder.collection(), known)));
    }

    private static List<FieldType> barredIn(FieldType holder) {
        return holder == FieldType.ARRAY ? List.of(FieldType.ARRAY) : List.of();
    }

    private ShapeRows inner(Lens<Field> part, List<FieldType> without) {
        return new ShapeRows(form, selector, ref, part, without, true);
    }

    private Node belowType() {
        return Views.column(form.when(() -> field.get().type(), this::details), new FieldMeaningRows(form, field, ref).build());
    }

    private Node details(FieldType type) {
        return switch (type) {
            case STRING -> Views.column(size(StorageSize.TERMINATOR, true), example());
            case BYTES -> size(0, true);
            case REFERENCE -> size(0, false);
            case VECTOR -> length("Dimension", Defaults.VECTOR_DIMENSION, false);
            case ARRAY -> Views.column(length("Elements", Defaults.LENGTH, true), each("Each element", field.part(Field::element, Field::withItems)));
            case MAP -> map();
            case ONE_OF -> alternatives();
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT -> form.onlyIf(() -> !field.get().size().equals(Spread.NONE), () -> size(0, false));
        };
    }

    private Node size(int overhead, boolean hasMin) {
        Function<Sizes.Measure, String> unstated = known -> Figures.number(known.bytes().typical() - overhead) + (known.assumed() ? " assumed" : " implied");
        Lens<Spread> size = field.part(Field::size, Field::withSize);
        return AmountBoxes.spread(form, "Bytes", "Size in bytes", size, () -> measure().map(unstated).orElse(""), hasMin);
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

    private Node length(String name, int assumed, boolean hasMin) {
        return AmountBoxes.spread(form, name, name, field.part(Field::length, Field::withLength), () -> AmountBoxes.assumed(assumed), hasMin);
    }

    private Node map() {
        Lens<Boolean> keysAreData = field.part(
                map -> map.values() != null,
                (map, data) -> data
                        ? NewFields.of(map.withValues(Field.of("", FieldType.STRING)))
                        : map.withValues(null).withKeySize(Spread.NONE).withLength(Spread.NONE));
        Supplier<Node> entries = () -> Views.column(
                length("Entries", Defaults.LENGTH, true),
                AmountBoxes.spread(form, "Key bytes", field.part(Field::keySize, Field::withKeySize), Defaults.KEY_BYTES),
                each("Each value", Lens.present(field.optional(Field::values, Field::withValues))));
        return Views.column(
                form.onlyIf(() -> !keysAreData.get() || !field.get().fields().isEmpty(), () -> inAlternative ? members() : new FieldList(form, selector, ref).build()),
                Pickers.check(form, "Its keys are data, such as ids", keysAreData),
                form.onlyIf(keysAreData::get, entries));
    }

    private Node each(String title, Lens<Field> value) {
        if (inAlternative) {
            return Frames.inset(Views.label(title, "heading"), inner(value, barredIn(field.get().type())).build());
        }
        Supplier<FieldRef> element = () -> ref.get().element();
        Node open = Views.icon(Feather.CHEVRON_RIGHT, "Open " + title.toLowerCase(Locale.ROOT), () -> selector.select(element.get()));
        return Frames.card(Views.line(Views.label(title, "heading"), Views.gap(), open), new ShapeRows(form, selector, element).build());
    }

    private Node alternatives() {
        Lens<List<Field>> all = field.part(Field::oneOf, Field::withOneOf);
        List<FieldType> without = Lists.append(barred, FieldType.ONE_OF);
        VBox cards = form.rows(all::get, index -> {
            Lens<Field> one = Lens.item(all, index);
            Node head = new Extras(form).removable(index == 0 ? "Either" : "Or", "The alternative", Views.grow(typePicker(form, one, without)), () -> {
                EditRefused.require(all.get().size() > 1, "It needs an alternative. Choose another type for the field instead.");
                return all.with(Lists.remove(all.get(), index));
            });
            return Frames.card(head, inner(one, without).belowType());
        });
        Function<FieldType, MenuItem> adding = type -> Menus.item(Words.of(type), () -> form.change("Add an alternative", all, old -> Lists.append(old, NewFields.of(Field.of("", type)))));
        return Views.column(cards, Frames.left(Menus.adder("+ Add an alternative", () -> Lists.map(Lists.filter(List.of(FieldType.values()), type -> !without.contains(type)), adding))));
    }

    /** Those of a map inside an alternative, which have no form of their own to open. */
    private Node members() {
        Lens<List<Field>> all = field.part(Field::fields, Field::withFields);
        Predicate<String> taken = name -> Field.find(all.get(), name).isPresent();
        VBox rows = form.rows(all::get, index -> {
            Lens<Field> member = Lens.item(all, index);
            Lens<String> name = member.part(Field::name, (old, typed) -> {
                EditRefused.require(typed.equals(old.name()) || !(typed.isEmpty() || taken.test(typed)), "Enter a name that no other member has.");
                return old.withName(typed);
            });
            Node box = TextBox.onEnter(form, "Member name", name, Codec.NAME).code();
            return Frames.inset(
                    new Extras(form).removable("", "The member", box, () -> all.with(Lists.remove(all.get(), index))),
                    inner(member, List.of()).build(),
                    Views.line(Pickers.check(form, "Optional", flag(member, Flag.OPTIONAL)), Pickers.check(form, "Nullable", flag(member, Flag.NULLABLE))));
        });
        Supplier<Model> added = () -> all.with(Lists.append(all.get(), NewFields.of(Field.of(Names.unique("field", taken), FieldType.STRING))));
        return Views.column(rows, Frames.adder(form, rows, "a member", "Member name", added));
    }

    static Lens<Boolean> flag(Lens<Field> field, Flag flag) {
        return field.part(old -> old.is(flag), (old, set) -> old.with(flag, set));
    }
}
