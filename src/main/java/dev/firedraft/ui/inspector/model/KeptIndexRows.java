package dev.firedraft.ui.inspector.model;

import dev.firedraft.amount.Defaults;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.CompositeIndex.Options;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.FieldOverride.Single;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Codec;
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
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The composite indexes and field overrides that are kept by hand, beside the derived ones. */
final class KeptIndexRows {
    private static final List<Single> SINGLES = Stream.of(QueryScope.values())
            .flatMap(scope -> Stream.of(IndexMode.Plain.values()).map(mode -> new Single(scope, mode)))
            .toList();

    private final Form form;
    private final Lens<IndexSet> kept;

    KeptIndexRows(Form form) {
        this.form = form;
        kept = form.root().part(Model::keptIndexes, Model::withKeptIndexes);
    }

    Node indexes() {
        Lens<List<CompositeIndex>> all =
                kept.part(IndexSet::indexes, (old, list) -> new IndexSet(list, old.overrides()));
        Supplier<List<IndexField>> firstTwo =
                () -> unused(firstGroup(), List.of()).limit(2).toList();
        return cards(
                "an index",
                all,
                () -> new CompositeIndex(firstGroup(), QueryScope.COLLECTION, firstTwo.get()),
                this::index);
    }

    Node overrides() {
        return cards(
                "an override",
                kept.part(IndexSet::overrides, (old, overrides) -> new IndexSet(old.indexes(), overrides)),
                () -> new FieldOverride(firstGroup(), fields(firstGroup()).get(0), null, FieldOverride.AUTOMATIC),
                this::override);
    }

    private <T> Node cards(String what, Lens<List<T>> list, Supplier<T> start, BiFunction<Lens<T>, Node, Node> card) {
        VBox cards = form.rows(list::get, index -> {
            Runnable remove = () -> form.change("Remove " + what, list, old -> Lists.remove(old, index));
            return card.apply(Lens.item(list, index), Views.icon(Feather.TRASH_2, "Remove " + what, remove));
        });
        Supplier<Model> added = () -> list.with(Lists.append(list.get(), start.get()));
        return Views.column(cards, Frames.adder(form, cards, what, "Collection id", added));
    }

    private Node index(Lens<CompositeIndex> index, Node remove) {
        Lens<String> group = index.part(CompositeIndex::collectionGroup, CompositeIndex::withCollectionGroup);
        Lens<QueryScope> scope = index.part(CompositeIndex::scope, CompositeIndex::withScope);
        Lens<List<IndexField>> fields = index.part(CompositeIndex::fields, CompositeIndex::withFields);
        Supplier<Optional<IndexField>> next =
                () -> unused(group.get(), fields.get()).findFirst();
        Extras extras = new Extras(form);
        return Frames.card(
                Row.of(group(group), Pickers.constant(form, "Scope", scope, KeptIndexRows::text), remove),
                extras.list("", "", "Field", fields, next, field -> indexField(group, field)),
                options(extras, index.part(CompositeIndex::options, CompositeIndex::withOptions)),
                Frames.left(extras.menu("+ field or option")));
    }

    private Stream<IndexField> unused(String group, List<IndexField> used) {
        return fields(group).stream()
                .filter(path -> Lists.none(used, field -> field.path().equals(path)))
                .map(path -> new IndexField(path, IndexMode.Plain.ASCENDING));
    }

    private Node indexField(Lens<String> group, Lens<IndexField> field) {
        Lens<FieldPath> path = field.part(IndexField::path, (old, chosen) -> new IndexField(chosen, old.mode()));
        Lens<IndexMode> mode = field.part(IndexField::mode, (old, chosen) -> new IndexField(old.path(), chosen));
        Lens<Long> dimension =
                mode.as(IndexMode.Vector.class).seenAs(IndexMode.Vector::dimension, IndexMode.Vector::new);
        Supplier<List<IndexMode>> modes = () -> Lists.append(
                List.of(IndexMode.Plain.values()),
                mode.get() instanceof IndexMode.Plain ? new IndexMode.Vector(Defaults.VECTOR_DIMENSION) : mode.get());
        return Views.flow(
                Pickers.field(form, "Indexed field", path, () -> fields(group.get())),
                Pickers.one(form, "Index mode", mode, modes, KeptIndexRows::text),
                form.onlyIf(
                        () -> mode.get() instanceof IndexMode.Vector,
                        () -> TextBox.live(form, "Dimension", dimension, Codec.WHOLE)
                                .snug()));
    }

    private Node options(Extras extras, Lens<Options> options) {
        Lens<Optional<String>> api = options.optional(Options::apiScope, Options::withApiScope);
        Lens<Optional<String>> density = options.optional(Options::density, Options::withDensity);
        Lens<Optional<Boolean>> multikey = options.optional(Options::multikey, Options::withMultikey);
        Lens<Boolean> unique = options.part(Options::unique, Options::withUnique);
        return form.group(
                option(extras, "API scope", api, List.of("ANY_API", "DATASTORE_MODE_API", "MONGODB_COMPATIBLE_API")),
                option(extras, "Density", density, List.of("SPARSE_ALL", "SPARSE_ANY", "DENSE")),
                option(extras, "Multikey", multikey, List.of(true, false)),
                option(extras, "Unique", unique.unless(false), List.of(true)));
    }

    private <T> Node option(Extras extras, String name, Lens<Optional<T>> lens, List<T> choices) {
        return extras.row(
                name,
                name,
                lens,
                choices.get(0),
                value -> Views.grow(Pickers.one(form, name, value, () -> choices, String::valueOf)));
    }

    private Node override(Lens<FieldOverride> override, Node remove) {
        Lens<String> group = override.part(FieldOverride::collectionGroup, FieldOverride::withCollectionGroup);
        Lens<FieldPath> field = override.part(FieldOverride::field, FieldOverride::withField);
        Lens<Optional<Boolean>> ttl = override.optional(FieldOverride::ttl, FieldOverride::withTtl);
        Lens<List<Single>> indexes = override.part(FieldOverride::indexes, FieldOverride::withIndexes);
        Supplier<List<FieldPath>> fields = () -> Lists.append(fields(group.get()), FieldPath.EVERY_FIELD);
        Function<Single, String> single =
                one -> text(one.mode()) + (one.scope() == QueryScope.COLLECTION ? "" : " in the group");
        List<Optional<Boolean>> policies = List.of(Optional.empty(), Optional.of(true), Optional.of(false));
        Function<Optional<Boolean>, String> policy =
                set -> set.map(on -> on ? "on" : "off").orElse("left as it is");
        return Frames.card(
                Row.of(group(group), remove),
                Row.filled("Field", Pickers.field(form, "Overridden field", field, fields)),
                Row.filled("Indexes", Pickers.several(form, "Indexes of the field", indexes, () -> SINGLES, single)),
                Row.filled("TTL policy", Pickers.one(form, "TTL policy", ttl, () -> policies, policy)));
    }

    private Node group(Lens<String> group) {
        return PathBoxes.group(form, "Collection id", group.seenAs(PathTemplate::parse, PathTemplate::toString))
                .wide();
    }

    private String firstGroup() {
        return PathBoxes.first(form).collectionId();
    }

    private List<FieldPath> fields(String group) {
        return Lists.append(FieldChoices.all(form.catalog().group(group)), FieldPath.DOCUMENT_NAME);
    }

    private static String text(QueryScope scope) {
        return scope == QueryScope.COLLECTION ? "collection" : "group";
    }

    private static String text(IndexMode mode) {
        return mode.match(Words::of, vector -> "vector", search -> "search");
    }
}
