package dev.firedraft.ui.inspector.field;

import dev.firedraft.amount.Defaults;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.IdHolders;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;

/** What a field's value stands for: a reference, one of a few values, a copy or a counter. */
final class FieldMeaningRows {
    private final Form form;
    private final Lens<Field> field;
    private final Supplier<FieldRef> ref;
    private final Extras extras;

    FieldMeaningRows(Form form, Lens<Field> field, Supplier<FieldRef> ref) {
        this.form = form;
        this.field = field;
        this.ref = ref;
        extras = new Extras(form);
    }

    /** Nothing keeps or checks a copy or a counter inside an alternative, so none is offered there. */
    Node build(Lens<List<Value>> allowed, boolean inAlternative) {
        Lens<Optional<PathTemplate>> references = field.optional(
                Field::references,
                (old, target) ->
                        old.withReferences(target).withPerTarget(target == null ? Spread.NONE : old.perTarget()));
        Lens<Spread> perTarget = field.part(Field::perTarget, Field::withPerTarget);
        Lens<Optional<CopyOf>> copy = field.optional(Field::copyOf, Field::withCopyOf);
        Lens<Optional<Derived>> derived = field.optional(Field::derived, Field::withDerived);
        Function<Lens<PathTemplate>, Node> target =
                path -> PathBoxes.document(form, "Refers to", path).wide();
        return Views.column(
                extras.rowIfAny("Refers to", "Reference to a collection", references, this::likelyTarget, target),
                form.onlyIf(
                        () -> references.get().isPresent() || !perTarget.get().equals(Spread.NONE),
                        () -> AmountBoxes.spread(
                                form, "Per target", "Documents for one target", perTarget, () -> "an even share")),
                new ValueRows(form, field, extras).build(allowed),
                extras.row(
                        "Distinct",
                        "Number of distinct values",
                        field.optional(Field::distinct, Field::withDistinct),
                        Amount.of(Defaults.DISTINCT_VALUES),
                        count -> AmountBoxes.required(form, "Distinct values", count)
                                .wide()),
                extras.rowIfAny(
                        "Copy via",
                        "Copy from another document",
                        copy,
                        () -> firstCopy().filter(any -> !inAlternative),
                        this::via),
                form.onlyIf(() -> copy.get().isPresent(), () -> copied(Lens.present(copy))),
                extras.rowIfAny(
                        "Counter",
                        "Counter or sum",
                        derived,
                        () -> firstCounter().filter(any -> !inAlternative),
                        this::kind),
                form.onlyIf(() -> derived.get().isPresent(), () -> counter(Lens.present(derived))),
                Frames.left(extras.menu(inAlternative ? "+ constraint" : "+ constraint, copy or counter")));
    }

    private boolean is(FieldType... types) {
        return List.of(types).contains(field.get().type());
    }

    private CollectionDef collection() {
        return CollectionEdits.require(form.model(), ref.get().collection());
    }

    private Optional<PathTemplate> likelyTarget() {
        String name = field.get().name();
        return PathBoxes.documents(form).stream()
                .filter(any -> is(FieldType.STRING, FieldType.REFERENCE, FieldType.INTEGER))
                .min(Comparator.comparing(
                        path -> !Names.idOf(path.collectionId()).equals(name)));
    }

    /** The other members of the array's element that the field is in. */
    private List<Field> siblings() {
        FieldRef map = ref.get().parent();
        boolean inArray = map.isElement()
                && FieldEdits.require(form.model(), map.parent()).type() == FieldType.ARRAY;
        return inArray
                ? Lists.filter(FieldEdits.require(form.model(), map).fields(), other -> !other.equals(field.get()))
                : List.of();
    }

    private List<FieldPath> copyable(CopyOf copy) {
        Links links = new Links(form.catalog());
        Optional<Field> sibling = Lists.first(siblings(), other -> copy.via().is(FieldPath.of(other.name())));
        // Behind a wildcard the source depends on the field, so every field of the same type is tried.
        Predicate<Field> sameType = other -> other.type() == field.get().type();
        return Lists.filter(FieldChoices.where(form.catalog().collections(), sameType), path -> {
            Optional<CollectionDef> source = sibling.isPresent()
                    ? sibling.flatMap(Field::target).flatMap(form.catalog()::document)
                    : links.sourceOf(collection(), copy.withField(path));
            return source.flatMap(found -> found.field(path)).filter(sameType).isPresent();
        });
    }

    /** For each field or wildcard that leads to another document, a copy of the likeliest field there. */
    private Stream<CopyOf> copies(CopyOf.Sync sync) {
        String name = field.get().name().toLowerCase(Locale.ROOT);
        Comparator<FieldPath> namesakeFirst =
                Comparator.comparing(path -> !name.endsWith(path.last().toLowerCase(Locale.ROOT)));
        Predicate<FieldPath> points =
                pointer -> collection().field(pointer).flatMap(Field::target).isPresent();
        Stream<FieldOrWildcard> near = siblings().stream()
                .filter(other -> other.references() != null)
                .map(other -> FieldOrWildcard.field(other.name()));
        return Stream.concat(
                        near,
                        IdHolders.in(List.of(collection())).stream()
                                .filter(via -> via.match(points::test, wildcard -> true)))
                .distinct()
                .flatMap(via -> copyable(new CopyOf(via, FieldPath.DOCUMENT_NAME, sync)).stream()
                        .min(namesakeFirst)
                        .map(path -> new CopyOf(via, path, sync))
                        .stream());
    }

    private Optional<CopyOf> firstCopy() {
        return copies(CopyOf.Sync.SNAPSHOT).findFirst();
    }

    private Node via(Lens<CopyOf> copy) {
        Supplier<List<CopyOf>> choices = () -> copies(copy.get().sync())
                .map(other -> other.via().equals(copy.get().via())
                        ? copy.get()
                        : other.withChecked(copy.get().checked()))
                .toList();
        return Views.grow(Views.styled(
                Pickers.one(form, "Copy via", copy, choices, one -> one.via().toString()), "code"));
    }

    private Node copied(Lens<CopyOf> copy) {
        Lens<FieldPath> source = copy.part(CopyOf::field, CopyOf::withField);
        Lens<CopyOf.Sync> sync = copy.part(CopyOf::sync, CopyOf::withSync);
        Function<CopyOf.Sync, String> text =
                how -> how == CopyOf.Sync.SNAPSHOT ? "as a snapshot" : "in sync by a trigger";
        return Frames.inset(
                Row.filled("of", Pickers.field(form, "Copied field", source, () -> copyable(copy.get()))),
                Row.filled("kept", Pickers.constant(form, "How the copy is kept", sync, text)),
                Pickers.check(
                        form,
                        "Rules compare it with its source, for a read",
                        copy.part(CopyOf::checked, CopyOf::withChecked)));
    }

    private Optional<Derived> firstCounter() {
        Derived start = new Derived(sources().get(0), Derived.Keeper.TRIGGER, null, null);
        return field.get().type().isNumber() ? Optional.of(start) : Optional.empty();
    }

    private Node kind(Lens<Derived> counter) {
        Lens<Derived.Source> source = counter.part(Derived::source, Derived::withSource);
        return Views.grow(Pickers.kind(form, "Kind of counter", source, this::sources, FieldMeaningRows::text));
    }

    private List<Derived.Source> sources() {
        PathTemplate counted = Optional.ofNullable(field.get().derived())
                .flatMap(Derived::sourcePath)
                .or(() -> form.catalog().children(collection()).stream()
                        .map(CollectionDef::path)
                        .findFirst())
                .orElse(ref.get().collection());
        FieldPath summed = numbersOf(counted).stream().findFirst().orElse(FieldPath.of("amount"));
        return List.of(new Derived.Count(counted), new Derived.Sum(counted, summed), new Derived.Free());
    }

    private List<FieldPath> numbersOf(PathTemplate path) {
        return FieldChoices.where(
                form.collectionsAt(path), number -> number.type().isNumber());
    }

    private Node counter(Lens<Derived> derived) {
        Lens<Derived.Source> source = derived.part(Derived::source, Derived::withSource);
        Supplier<List<FieldOrWildcard>> vias = () ->
                IdHolders.in(derived.get().sourcePath().map(form::collectionsAt).orElse(List.of()));
        Supplier<List<Class<?>>> kinds = () -> source.get() instanceof Derived.Free
                ? List.of()
                : List.of(source.get().getClass());
        Lens<Derived.Keeper> keeper = derived.part(Derived::by, Derived::withBy);
        Extras more = new Extras(form);
        return Frames.inset(
                form.each(kinds, kind -> counted(source)),
                Row.filled("kept by", Pickers.word(form, "Who keeps the counter", keeper)),
                more.rowIfAny(
                        "via",
                        "Field of the source that points here",
                        derived.optional(Derived::via, Derived::withVia),
                        () -> vias.get().stream().findFirst(),
                        via -> Pickers.holder(form, "Counted via", via, vias)),
                more.row(
                        "shards",
                        "Shards",
                        derived.optional(Derived::shards, Derived::withShards),
                        10L,
                        shards -> TextBox.whole(form, "Shards", shards)),
                Frames.left(more.menu("+ via or shards")));
    }

    private Node counted(Lens<Derived.Source> source) {
        if (source.get() instanceof Derived.Count) {
            Lens<PathTemplate> of = source.as(Derived.Count.class).seenAs(Derived.Count::of, Derived.Count::new);
            return Row.of(PathBoxes.document(form, "Counted collection", of).wide());
        }
        Lens<Derived.Sum> sum = source.as(Derived.Sum.class);
        Lens<PathTemplate> of = sum.part(Derived.Sum::of, (old, path) -> new Derived.Sum(path, old.field()));
        Lens<FieldPath> summed = sum.part(Derived.Sum::field, (old, path) -> new Derived.Sum(old.of(), path));
        return Views.column(
                Row.of(PathBoxes.document(form, "Summed collection", of).wide()),
                Row.filled("field", Pickers.field(form, "Summed field", summed, () -> numbersOf(of.get()))));
    }

    private static String text(Derived.Source source) {
        return source.match(free -> "raised by patterns", count -> "counts documents", sum -> "sums a field");
    }
}
