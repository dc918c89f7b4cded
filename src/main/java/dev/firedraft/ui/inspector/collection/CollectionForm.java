package dev.firedraft.ui.inspector.collection;

import static java.util.Objects.requireNonNull;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.checks.structure.Reparenting;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.VariantEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.PathLines;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.access.AccessTable;
import dev.firedraft.ui.inspector.field.FieldList;
import dev.firedraft.ui.inspector.field.FieldPosition;
import dev.firedraft.ui.inspector.field.FieldSelector;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One collection, or one fixed document. */
public final class CollectionForm {
    private final Form form;
    private final FieldSelector fields;
    private final Lens<CollectionDef> collection;

    public CollectionForm(Form form, FieldSelector fields, int index) {
        this.form = form;
        this.fields = fields;
        collection = Lens.item(form.root().part(Model::collections, Model::withCollections), index);
    }

    public Node build() {
        Node kind = form.when(
                () -> path().isSingleDocument(),
                single -> Frames.kind(
                        single ? "Fixed document" : "Collection",
                        Views.icon(Feather.COPY, "Duplicate", this::duplicate),
                        SeveralForm.delete(form, () -> List.of(path()))));
        Consumer<String> rename =
                id -> relocate("Rename the collection", CollectionEdits.rename(form.model(), path(), id));
        Supplier<Node> fieldList = () -> new FieldList(form, fields, () -> FieldRef.top(path())).build();
        FanOutRows fanOut = new FanOutRows(form, collection);
        return Frames.page(
                Frames.head(
                        kind,
                        Frames.title(TextBox.onEnter(
                                form, "Collection id", () -> path().collectionId(), Codec.NAME, rename)),
                        form.label(() -> PathLines.of(path().toString()), "code", "muted", "small", "wrap"),
                        Frames.description(
                                form, collection.part(CollectionDef::description, CollectionDef::withDescription))),
                form.when(() -> path().depth() > 1, this::count),
                figures(),
                form.section(
                        "Fields", true, () -> Frames.howMany(collection.get().fields()), fieldList),
                form.section("Who may do what", true, () -> "", () -> new AccessTable(form, collection).build()),
                form.section("Path and id", false, () -> idText(collection.get().id()), this::pathAndId),
                form.section("Variants", false, () -> Frames.howMany(variantNames()), this::variants),
                form.section("Fan-out", false, fanOut::summary, fanOut::build),
                new TouchingPatterns(form, this::path).build(),
                Frames.working(form, false, () -> estimate().map(CollectionEstimate::cost), "How its cost adds up"));
    }

    private PathTemplate path() {
        return collection.get().path();
    }

    private Optional<CollectionEstimate> estimate() {
        return form.analysis().collection(path());
    }

    private Node count(boolean underParent) {
        Lens<Spread> count = collection.part(CollectionDef::count, CollectionDef::withCount);
        Function<CollectionEstimate, String> assumed =
                known -> AmountBoxes.assumed(known.perParent().typical());
        String label = underParent ? "Per parent" : "Documents";
        return AmountBoxes.spread(
                form, label, "Documents", count, () -> estimate().map(assumed).orElse(""));
    }

    private Node figures() {
        return Views.column(
                Frames.tiles(
                        figure("documents", known -> known.inAll().shown(Figures::compact)),
                        figure("each", known -> known.size().bytes().shown(Figures::bytes)),
                        figure("a month", known -> known.cost().shown())),
                form.hint(() -> estimate().map(CollectionForm::limits).orElse(" ")));
    }

    private Node figure(String caption, Function<CollectionEstimate, String> text) {
        return Frames.tile(form, caption, () -> estimate().map(text));
    }

    private static String limits(CollectionEstimate estimate) {
        Extent bytes = estimate.size().bytes();
        return (bytes.isBounded() ? "Up to " + Figures.bytes(bytes.max()) : "Unbounded")
                + " · " + estimate.indexLoad().entries().shown(count -> Figures.count(count, "index entry"))
                + " · " + estimate.stored().asBytes() + " in all";
    }

    private Node pathAndId() {
        Lens<IdScheme> id = collection.part(CollectionDef::id, CollectionDef::withId);
        MenuButton under = Views.styled(Menus.button("Parent", this::parents), "picker", "code");
        form.watch(() -> under.setText(
                path().parentDocument().map(PathTemplate::toString).orElse("the root")));
        Supplier<String> last = () -> path().namesDocuments() ? path().lastSegment() : "";
        TextBox<String> document =
                TextBox.onEnter(form, "Wildcard or fixed id", last, Codec.NAME, this::renameDocument);
        return Views.column(
                Row.filled("Under", under),
                Row.labelled("Document", document.code()),
                Views.hint("A name in braces stands for any document; one without is a single, fixed document."),
                Row.filled("Id", Pickers.kind(form, "Id scheme", id, this::idSchemes, CollectionForm::idText)),
                form.each(() -> hasDetails(id.get()) ? List.of(id.get().getClass()) : List.of(), kind -> idDetails(id)),
                SeveralForm.colour(form, () -> List.of(path())));
    }

    /** A wildcard typed without its braces is a fixed id, for which steps would lose their values. */
    private void renameDocument(String segment) {
        CollectionEdits.Placed renamed = CollectionEdits.renameDocument(form.model(), path(), segment);
        for (int i = 0; i < form.model().patterns().size(); i++) {
            AccessPattern pattern = form.model().patterns().get(i);
            if (boundWildcards(renamed.model().patterns().get(i)) < boundWildcards(pattern)) {
                throw new EditRefused(pattern.name() + " gives " + path().lastSegment()
                        + " a value, so the id cannot become a fixed one. Remove that value first, or add the braces.");
            }
        }
        relocate("Rename the document id", renamed);
    }

    private static int boundWildcards(AccessPattern pattern) {
        return pattern.allSteps().stream()
                .mapToInt(step -> step.common().bindings().size())
                .sum();
    }

    private List<MenuItem> parents() {
        Set<PathTemplate> below = Set.copyOf(CollectionEdits.withDescendants(form.model(), path()));
        List<PathTemplate> others = Lists.filter(PathBoxes.documents(form), other -> !below.contains(other));
        return Lists.insert(Lists.map(others, other -> parent(other.toString(), other)), 0, parent("the root", null));
    }

    private MenuItem parent(String text, @Nullable PathTemplate parent) {
        Runnable move = () -> relocate(
                "Move the collection", Reparenting.keepingTotal(form.model(), form.analysis(), path(), parent));
        return Menus.ticked(
                text, Optional.ofNullable(parent).equals(path().parentDocument()), () -> form.attempt(move));
    }

    private List<IdScheme> idSchemes() {
        return List.of(
                new IdScheme.Auto(),
                new IdScheme.Uid(),
                new IdScheme.Sequential(),
                new IdScheme.Sized(Spread.of(StorageSize.AUTO_ID)),
                new IdScheme.References(likeliestIdSource()),
                new IdScheme.FromFields(List.of()));
    }

    /** A collection with the same wildcard, as {@code orders/{orderId}} is for {@code reviews/{orderId}}, or else any other. */
    private PathTemplate likeliestIdSource() {
        List<PathTemplate> others = PathBoxes.documents(form).stream()
                .filter(other -> !other.equals(path()))
                .toList();
        return Lists.first(others, other -> other.lastSegment().equals(path().lastSegment()))
                .or(() -> others.stream().findFirst())
                .orElse(path());
    }

    private static boolean hasDetails(IdScheme id) {
        return id.match(auto -> false, uid -> false, sequential -> false, sized -> true, other -> true, from -> true);
    }

    private Node idDetails(Lens<IdScheme> id) {
        Lens<Spread> size = id.as(IdScheme.Sized.class).seenAs(IdScheme.Sized::size, IdScheme.Sized::new);
        Lens<PathTemplate> target =
                id.as(IdScheme.References.class).seenAs(IdScheme.References::target, IdScheme.References::new);
        Lens<List<String>> names =
                id.as(IdScheme.FromFields.class).seenAs(IdScheme.FromFields::fields, IdScheme.FromFields::new);
        Supplier<List<String>> choices =
                () -> Lists.map(FieldChoices.all(List.of(collection.get())), FieldPath::toString);
        return id.get()
                .match(
                        auto -> form.group(),
                        uid -> form.group(),
                        sequential -> form.group(),
                        sized -> AmountBoxes.spread(form, "Id bytes", size, StorageSize.AUTO_ID),
                        other -> Row.labelled(
                                "Id of",
                                PathBoxes.document(form, "Collection that gives the id", target)
                                        .wide()),
                        from -> Row.filled(
                                "Unique by", Pickers.several(form, "Fields of the id", names, choices, name -> name)));
    }

    private static String idText(IdScheme id) {
        return id.match(
                auto -> "automatic",
                uid -> "a user's uid",
                sequential -> "sequential",
                sized -> "chosen, of a given size",
                other -> "another document's id",
                from -> "made from fields");
    }

    private List<String> variantNames() {
        return FieldPosition.variantNames(collection.get());
    }

    private Node variants() {
        Lens<String> by = new Lens<>(
                () -> requireNonNull(collection.get().variants()).by(),
                name -> VariantEdits.tellApartBy(form.model(), path(), name));
        Supplier<List<String>> strings = () -> collection.get().fields().stream()
                .filter(field -> field.type() == FieldType.STRING)
                .map(Field::name)
                .toList();
        VBox cards = form.rows(this::variantNames, this::variant);
        Supplier<TextBox<String>> box = () -> TextBox.onEnter(form, "Field that tells variants apart", by, Codec.NAME)
                .suggesting(text -> strings.get());
        return Views.column(
                form.when(
                        () -> collection.get().variants() != null,
                        some -> some
                                ? Row.labelled("Told by", box.get().code())
                                : Views.hint("For documents of several shapes, such as events of several types.")),
                cards,
                Frames.adder(form, cards, "a variant", "Variant name", () -> VariantEdits.add(form.model(), path())));
    }

    private Node variant(int position) {
        Lens<String> name = new Lens<>(
                () -> variantNames().get(position),
                typed ->
                        VariantEdits.rename(form.model(), path(), variantNames().get(position), typed));
        TextBox<String> box =
                TextBox.onEnter(form, "Variant name", name, Codec.NAME).styled("bare", "heading");
        Supplier<Model> without = () -> VariantEdits.remove(form.model(), path(), name.get());
        return Frames.card(
                new Extras(form).removable("", "The variant", box.wide(), without),
                new FieldList(form, fields, () -> FieldRef.top(path(), name.get())).build());
    }

    private void duplicate() {
        form.attempt(() -> {
            CollectionEdits.Placed copy = CollectionEdits.duplicate(form.model(), path());
            form.commit("Duplicate", copy.model(), Selection.of(copy.path()));
        });
    }

    private void relocate(String label, CollectionEdits.Placed placed) {
        form.rename(label, placed.model(), Selection.of(path()), Selection.of(placed.path()));
    }
}
