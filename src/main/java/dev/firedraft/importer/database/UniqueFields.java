package dev.firedraft.importer.database;

import dev.firedraft.edit.Parts;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Knows the collections in which unique values are claimed by their path and their one field. */
final class UniqueFields {
    private UniqueFields() {}

    /** The collections without those of claims, and with each field whose values they claim marked as unique. */
    static List<CollectionDef> recovered(List<CollectionDef> found) {
        Set<String> candidates = found.stream()
                .filter(one -> Lists.map(one.fields(), Field::name).equals(Claims.HOLDER.segments()))
                .map(one -> one.path().shape())
                .collect(Collectors.toSet());
        Set<String> claimed = new HashSet<>();
        List<CollectionDef> marked = new ArrayList<>();
        for (CollectionDef holder : found) {
            CollectionDef changed = holder;
            for (PlacedField placed : PlacedField.matching(holder, Claims::canBeUnique)) {
                String shape = new Claims(holder, placed).path().shape();
                if (!holder.path().isSingleDocument() && candidates.contains(shape)) {
                    claimed.add(shape);
                    changed = Parts.field(changed, placed.path(), field -> field.with(Flag.UNIQUE));
                }
            }
            marked.add(changed);
        }
        return Lists.filter(marked, one -> !claimed.contains(one.path().shape()));
    }
}
