package dev.firedraft.ui.inspector.field;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a field is, by positions in lists.
 *
 * @param variant -1 for a field that every document has
 * @param members -1 for an array's element or a map's value
 */
public record FieldPosition(int collection, int variant, List<Integer> members) {
    public static FieldPosition of(Model model, FieldRef ref) {
        CollectionDef holder = CollectionEdits.require(model, ref.collection());
        List<Integer> members = new ArrayList<>();
        for (FieldRef at = ref; !at.isTop(); at = at.parent()) {
            List<String> names =
                    Lists.map(FieldEdits.require(model, at.parent()).fields(), Field::name);
            members.add(0, at.isElement() ? -1 : names.indexOf(at.path().last()));
        }
        return new FieldPosition(
                model.collections().indexOf(holder),
                ref.variant() == null ? -1 : variantNames(holder).indexOf(ref.variant()),
                members);
    }

    public static List<String> variantNames(CollectionDef holder) {
        return Lists.map(holder.cases(), Variants.Case::name);
    }

    public FieldRef in(Model model) {
        CollectionDef holder = model.collections().get(collection);
        FieldRef ref = FieldRef.top(
                holder.path(), variant < 0 ? null : variantNames(holder).get(variant));
        for (int member : members) {
            ref = member < 0
                    ? ref.element()
                    : ref.child(
                            FieldEdits.require(model, ref).fields().get(member).name());
        }
        return ref;
    }
}
