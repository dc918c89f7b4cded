package dev.firedraft.ui.inspector.collection;

import static dev.firedraft.ui.inspector.parts.Frames.left;

import dev.firedraft.edit.IdHolders;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.inspector.pattern.StepKind;
import dev.firedraft.ui.inspector.pattern.StepRows;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;

/** How a trigger fills a collection with copies of another's documents. */
final class FanOutRows {
    private final Form form;
    private final Lens<CollectionDef> collection;
    private final Lens<Optional<FanOut>> stated;
    private final Lens<FanOut> fanOut;

    FanOutRows(Form form, Lens<CollectionDef> collection) {
        this.form = form;
        this.collection = collection;
        stated = collection.optional(CollectionDef::fanOut, CollectionDef::withFanOut);
        fanOut = Lens.present(stated);
    }

    String summary() {
        return stated.get().map(one -> "from " + one.from().collectionId()).orElse("");
    }

    Node build() {
        return form.when(() -> stated.get().isPresent(), present -> present ? rows() : offer());
    }

    private Node offer() {
        Supplier<List<MenuItem>> sources = () -> PathBoxes.documents(form).stream()
                .filter(path -> !path.equals(collection.get().path()))
                .map(path ->
                        Menus.item(path.toString(), () -> form.set("Add a fan-out", stated, Optional.of(from(path)))))
                .toList();
        return Views.column(
                Views.hint(
                        "A trigger can copy each new document of another collection here, once for every recipient."),
                left(Menus.adder("+ Fill it from", sources)));
    }

    private FanOut from(PathTemplate source) {
        Step.Query audience = Step.Query.of(PathBoxes.first(form).collection());
        FieldOrWildcard recipient = IdHolders.in(form.catalog().queriedBy(audience)).stream()
                .findFirst()
                .orElse(FieldOrWildcard.field(""));
        return new FanOut(source, audience, recipient, false, FanOut.DEFAULT_EVENTS, null);
    }

    private Node rows() {
        Lens<Step> audience = fanOut.part(FanOut::audience, (old, step) -> old.withAudience((Step.Query) step));
        Lens<List<FanOut.Event>> events =
                fanOut.part(all -> all.on().stream().sorted().toList(), (old, list) -> old.withOn(Set.copyOf(list)));
        Supplier<List<FieldOrWildcard>> ofSource =
                () -> IdHolders.in(form.collectionsAt(fanOut.get().from()));
        Supplier<List<String>> references =
                () -> Lists.insert(Lists.map(ofSource.get(), holder -> "$" + holder.name()), 0, CallerKey.TEXT);
        Lens<PathTemplate> from = fanOut.part(FanOut::from, FanOut::withFrom);
        Lens<FieldOrWildcard> recipient = fanOut.part(FanOut::recipient, FanOut::withRecipient);
        Supplier<List<FieldOrWildcard>> recipients =
                () -> IdHolders.in(form.catalog().touchedBy(audience.get()));
        StepRows query = new StepRows(form, audience, references);
        Node kind = query.kindPicker(() -> List.of(StepKind.QUERY, StepKind.GROUP_QUERY));
        Extras extras = new Extras(form);
        Extras more = new Extras(form);
        return Views.column(
                extras.removable(
                        "From",
                        "The fan-out",
                        PathBoxes.document(form, "Source of the fan-out", from).wide(),
                        () -> stated.with(Optional.empty())),
                Row.filled(
                        "On", Pickers.several(form, "Events", events, () -> List.of(FanOut.Event.values()), Words::of)),
                Views.label("Audience", "muted"),
                Views.styled(
                        Frames.card(
                                Views.line(kind),
                                form.when(() -> StepKind.of(audience.get()), chosen -> Row.of(query.subject())),
                                query.rows(extras),
                                left(extras.menu("+ clause"))),
                        "step"),
                Row.labelled("Recipient", Pickers.holder(form, "Recipient", recipient, recipients)),
                Pickers.check(
                        form, "The author gets a copy too", fanOut.part(FanOut::includeSelf, FanOut::withIncludeSelf)),
                more.row(
                        "Chunks of",
                        "Recipients in one commit",
                        fanOut.optional(FanOut::chunkSize, FanOut::withChunkSize),
                        500L,
                        size -> TextBox.whole(form, "Recipients in one commit", size)),
                form.onlyIf(() -> fanOut.get().chunkSize() == null, () -> left(more.menu("+ chunks"))));
    }
}
