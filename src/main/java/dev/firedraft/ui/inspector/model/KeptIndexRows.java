package dev.firedraft.ui.inspector.model;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The composite indexes and field overrides that are kept by hand, beside the derived ones. */
final class KeptIndexRows {
    private static final List<FieldOverride.Single> SINGLES = Stream.of(QueryScope.values())
            .flatMap(scope -> Stream.of(IndexMode.Plain.values()).map(mode -> new FieldOverride.Single(scope, mode)))
            .toList();

    private final Form form;
    private final Lens<IndexSet> kept;

    KeptIndexRows(Form form) {
        this.form = form;
        kept = form.root().part(Model::keptIndexes, Model::withKeptIndexes);
    }

    Node indexes() {
        return cards(
                "an index",
                kept.part(IndexSet::indexes, (old, indexes) -> new IndexSet(indexes, old.overrides())),
                () -> new CompositeIndex(
                        firstGroup(),
                        QueryScope.COLLECTION,
                        fields(firstGroup()).stream()
                                .limit(2)
                                .map(path -> new IndexField(path, IndexMode.Plain.ASCENDING))
                                .toList()),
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
        VBox cards = form.rows(
                list::get,
                index -> card.apply(
                        Lens.item(list, index),
                        Views.icon(
                                Feather.TRASH_2,
                                "Remove " + what,
                                () -> form.change("Remove " + what, list, old -> Lists.remove(old, index)))));
        return Views.column(cards, Frames.left(Views.link("+ Add " + what, () -> {
            form.change("Add " + what, list, old -> Lists.append(old, start.get()));
            Focus.last(cards, "Collection id");
        })));
    }

    private Node index(Lens<CompositeIndex> index, Node remove) {
        Lens<String> group = index.part(
                CompositeIndex::collectionGroup,
                (old, id) -> new CompositeIndex(id, old.scope(), old.fields(), old.options()));
        Lens<QueryScope> scope = index.part(
                CompositeIndex::scope,
                (old, chosen) -> new CompositeIndex(old.collectionGroup(), chosen, old.fields(), old.options()));
        Lens<List<IndexField>> fields = index.part(
                CompositeIndex::fields,
                (old, list) -> new CompositeIndex(old.collectionGroup(), old.scope(), list, old.options()));
        Lens<CompositeIndex.Options> options = index.part(
                CompositeIndex::options,
                (old, set) -> new CompositeIndex(old.collectionGroup(), old.scope(), old.fields(), set));
        Extras extras = new Extras(form);
        return Frames.card(
                Row.of(
                        group(group),
                        Pickers.one(form, "Scope", scope, () -> List.of(QueryScope.values()), KeptIndexRows::text),
                        remove),
                extras.list(
                        "",
                        "",
                        "Field",
                        fields,
                        () -> fields(group.get()).stream()
                                .filter(path -> fields.get().stream()
                                        .noneMatch(field -> field.path().equals(path)))
                                .findFirst()
                                .map(path -> new IndexField(path, IndexMode.Plain.ASCENDING)),
                        field -> indexField(group, field)),
                options(extras, options),
                Frames.left(extras.menu("+ field or option")));
    }

    private Node indexField(Lens<String> group, Lens<IndexField> field) {
        Lens<FieldPath> path = field.part(IndexField::path, (old, chosen) -> new IndexField(chosen, old.mode()));
        Lens<IndexMode> mode = field.part(IndexField::mode, (old, chosen) -> new IndexField(old.path(), chosen));
        Supplier<List<IndexMode>> modes = () -> Stream.<IndexMode>concat(
                        Stream.of(IndexMode.Plain.values()),
                        Stream.of(
                                mode.get() instanceof IndexMode.Plain
                                        ? new IndexMode.Vector(Defaults.VECTOR_DIMENSION)
                                        : mode.get()))
                .toList();
        return Views.flow(
                Pickers.field(form, "Indexed field", path, () -> fields(group.get())),
                Pickers.one(form, "Index mode", mode, modes, KeptIndexRows::text),
                form.onlyIf(
                        () -> mode.get() instanceof IndexMode.Vector,
                        () -> TextBox.live(
                                        form,
                                        "Dimension",
                                        mode.as(IndexMode.Vector.class)
                                                .seenAs(IndexMode.Vector::dimension, IndexMode.Vector::new),
                                        Codec.WHOLE)
                                .snug()));
    }

    private Node options(Extras extras, Lens<CompositeIndex.Options> options) {
        return form.group(
                option(
                        extras,
                        "API scope",
                        options.optional(
                                CompositeIndex.Options::apiScope,
                                (old, scope) ->
                                        new CompositeIndex.Options(scope, old.density(), old.multikey(), old.unique())),
                        List.of("ANY_API", "DATASTORE_MODE_API", "MONGODB_COMPATIBLE_API")),
                option(
                        extras,
                        "Density",
                        options.optional(
                                CompositeIndex.Options::density,
                                (old, density) -> new CompositeIndex.Options(
                                        old.apiScope(), density, old.multikey(), old.unique())),
                        List.of("SPARSE_ALL", "SPARSE_ANY", "DENSE")),
                option(
                        extras,
                        "Multikey",
                        options.optional(
                                CompositeIndex.Options::multikey,
                                (old, multikey) -> new CompositeIndex.Options(
                                        old.apiScope(), old.density(), multikey, old.unique())),
                        List.of(true, false)),
                option(
                        extras,
                        "Unique",
                        options.part(CompositeIndex.Options::unique, CompositeIndex.Options::withUnique)
                                .unless(false),
                        List.of(true)));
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
        Lens<String> group = override.part(
                FieldOverride::collectionGroup,
                (old, id) -> new FieldOverride(id, old.field(), old.ttl(), old.indexes()));
        Lens<FieldPath> field = override.part(
                FieldOverride::field,
                (old, path) -> new FieldOverride(old.collectionGroup(), path, old.ttl(), old.indexes()));
        Lens<Optional<Boolean>> ttl = override.optional(
                FieldOverride::ttl,
                (old, expires) -> new FieldOverride(old.collectionGroup(), old.field(), expires, old.indexes()));
        Lens<List<FieldOverride.Single>> indexes = override.part(
                FieldOverride::indexes,
                (old, list) -> new FieldOverride(old.collectionGroup(), old.field(), old.ttl(), list));
        return Frames.card(
                Row.of(group(group), remove),
                Row.labelled(
                        "Field",
                        Views.grow(Pickers.field(
                                form,
                                "Overridden field",
                                field,
                                () -> Lists.append(fields(group.get()), FieldPath.EVERY_FIELD)))),
                Row.labelled(
                        "Indexes",
                        Views.grow(Pickers.several(
                                form,
                                "Indexes of the field",
                                indexes,
                                () -> SINGLES,
                                single -> text(single.mode())
                                        + (single.scope() == QueryScope.COLLECTION ? "" : " in the group")))),
                Row.labelled(
                        "TTL policy",
                        Views.grow(Pickers.one(
                                form,
                                "TTL policy",
                                ttl,
                                () -> List.of(Optional.empty(), Optional.of(true), Optional.of(false)),
                                expires -> expires.map(on -> on ? "on" : "off").orElse("left as it is")))));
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
        if (mode instanceof IndexMode.Plain plain) {
            return Words.of(plain);
        }
        return mode instanceof IndexMode.Vector ? "vector" : "search";
    }
}
