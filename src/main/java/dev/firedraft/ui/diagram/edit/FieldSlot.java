package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.Optional;

/** A place among the fields of a document or of a map. */
public record FieldSlot(FieldRef holder, int index) {
    public static FieldSlot endOf(Model model, FieldRef holder) {
        return new FieldSlot(holder, FieldEdits.require(model, holder).fields().size());
    }

    public static FieldSlot before(Model model, FieldRef field) {
        List<Field> siblings = FieldEdits.require(model, field.parent()).fields();
        // The field that tells variants apart may be listed nowhere, and then shows after the common ones.
        return new FieldSlot(
                field.parent(), field.find(model).map(siblings::indexOf).orElse(siblings.size()));
    }

    public static FieldSlot after(Model model, FieldRef field) {
        FieldSlot before = before(model, field);
        return new FieldSlot(before.holder, before.index + (field.find(model).isPresent() ? 1 : 0));
    }

    /** The end of the map just above. */
    Optional<FieldSlot> deeper(Model model) {
        return above(model)
                .filter(field -> FieldEdits.require(model, field).type() == FieldType.MAP)
                .map(map -> endOf(model, map));
    }

    /** Just after the map that this is in. */
    Optional<FieldSlot> shallower(Model model) {
        return holder.isTop() ? Optional.empty() : Optional.of(after(model, holder));
    }

    /** The row of the card before which this lies. */
    int row(Model model, Card card) {
        Optional<FieldRef> above = above(model);
        int row = 0;
        for (int i = 0; i < card.rows().size(); i++) {
            FieldPath path = card.rows().get(i).path();
            if (above.isPresent() ? path.startsWith(above.get().path()) : path.equals(holder.path())) {
                row = i + 1;
            }
        }
        return row;
    }

    private Optional<FieldRef> above(Model model) {
        List<Field> siblings = FieldEdits.require(model, holder).fields();
        return index == 0
                ? Optional.empty()
                : Optional.of(holder.child(siblings.get(index - 1).name()));
    }
}
