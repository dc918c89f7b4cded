package dev.firedraft.ui.diagram.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.Placement;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.DefaultLimits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Fragments;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.importer.SampleDocument;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.input.Clipboard;

/** Copy, paste and duplicate. The clipboard holds a small model file, so it works between windows. */
public record Clipping(Board board, Session session, Camera camera, FieldActions fields, Naming naming) {
    // A copied field travels as the one field of a model with this name.
    private static final String ONE_FIELD = "Copied field";

    public void copy() {
        if (!board.selected().isEmpty()) {
            session.attempt(() -> Nodes.copyToClipboard(ModelFiles.text(
                    board.selectedField().map(this::fieldFragment).orElseGet(this::fragment))));
        }
    }

    public void duplicate() {
        Optional<FieldRef> field = board.selectedField();
        Optional<Box> original = board.diagram().boundsOf(board.selected());
        if (field.isPresent()) {
            fields.duplicate(field.get());
        } else if (original.isPresent()) {
            session.attempt(() -> insert("Duplicate", fragment(), original.get().centre()));
        }
    }

    public void paste() {
        paste(camera.visible().centre());
    }

    /** Copied cards go near a point. Any other JSON is a sample document, which gives a card its fields. */
    public void paste(Point near) {
        String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        session.attempt(() -> {
            if (text.isBlank()) {
                throw new EditRefused("There is nothing to paste. Copy a card, a field or a sample JSON document.");
            }
            try {
                if (text.contains("\"formatVersion\"")
                        && (text.contains("\"collections\"") || text.contains("\"layout\""))) {
                    pasteFragment(
                            ModelFiles.parse("The clipboard", text.getBytes(UTF_8))
                                    .model(),
                            near);
                } else {
                    pasteSample(Lists.map(SampleDocument.fields(text), DefaultLimits::of), near);
                }
            } catch (FileProblem problem) {
                throw new EditRefused(String.valueOf(problem.getMessage()));
            }
        });
    }

    private Model fragment() {
        Model pinned = board.pinned();
        Model fragment = Fragments.extract(pinned, Lists.map(board.selectedCards(), Card::path));
        List<Layout.Note> notes =
                Lists.map(board.selectedNotes(), note -> pinned.layout().notes().get(note.index()));
        return fragment.withLayout(fragment.layout().withNotes(notes));
    }

    private Model fieldFragment(FieldRef ref) {
        CollectionDef holder =
                CollectionDef.at(ref.collection()).withFields(List.of(FieldEdits.require(board.model(), ref)));
        return Model.named(ONE_FIELD).withCollections(List.of(holder));
    }

    private void pasteFragment(Model fragment, Point near) {
        if (!fragment.name().equals(ONE_FIELD)) {
            insert("Paste", fragment, near);
            return;
        }
        Card card =
                board.soleCard().orElseThrow(() -> new EditRefused("Select the collection that the field goes into."));
        FieldSlot slot = board.selectedField()
                .map(field -> FieldSlot.after(board.model(), field))
                .orElseGet(() -> FieldSlot.endOf(board.model(), FieldRef.top(card.path())));
        fragment.collections().stream()
                .flatMap(holder -> holder.fields().stream())
                .findFirst()
                .ifPresent(field -> fields.insertCopy("Paste field", field, slot));
    }

    private void insert(String label, Model fragment, Point near) {
        Diagram copied = Diagram.draft(fragment);
        Set<Item> all = copied.boxes().keySet();
        Box from = copied.boundsOf(all).orElseThrow(() -> new EditRefused("The pasted model has no collections."));
        Box to = board.diagram().freeSpace().around(near, from);
        Model placed = Placement.shifted(fragment, copied, all, to.corner().minus(from.corner()));
        Fragments.Pasted pasted = Fragments.paste(board.pinned(), placed);
        List<Item> added = new ArrayList<>(Lists.map(pasted.paths(), Item.OfCard::new));
        Model changed = pasted.model();
        for (Layout.Note note : placed.layout().notes()) {
            added.add(new Item.OfNote(changed.layout().notes().size()));
            changed = LayoutEdits.addNote(changed, note);
        }
        session.commit(label, changed, session.selection());
        board.select(added);
        camera.revealWhole(to);
    }

    /** Into the selected map or card; with neither, as a new collection that waits for its name. */
    private void pasteSample(List<Field> sampled, Point near) {
        Optional<FieldRef> holder = board.selectedField()
                .filter(field -> field.find(board.model()).map(Field::type).equals(Optional.of(FieldType.MAP)))
                .or(() -> board.soleCard().map(card -> FieldRef.top(card.path())));
        if (holder.isPresent()) {
            FieldRef into = holder.get();
            board.unfold(into);
            session.edit(
                    "Paste sample", model -> board.withRoom(FieldEdits.merge(model, into, sampled), into.collection()));
            return;
        }
        CollectionEdits.Placed added = CollectionEdits.add(board.pinned(), null, "documents");
        Model filled = FieldEdits.merge(added.model(), FieldRef.top(added.path()), sampled);
        Box size = Card.BLANK.withHeight(Card.BLANK.height() + sampled.size() * Card.ROW);
        Box place = board.diagram().freeSpace().around(near, size);
        Model placed = LayoutEdits.move(filled, added.path(), (int) place.x(), (int) place.y());
        session.commit("Paste sample", placed, Selection.of(added.path()));
        naming.rename();
    }
}
