package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import java.util.Optional;

/**
 * Prepares documents to leave an ancestor. Where a grant, a copy, a counter or a fan-out relies on their lying under
 * it, they get a field that refers to it, and that field takes the wildcard's place.
 */
final class Detachment {
    private Detachment() {}

    /** @param top the collection that moves, which is {@code leaving} or lies above it */
    static Model apply(Model model, PathTemplate leaving, PathTemplate ancestor, PathTemplate top) {
        if (ancestor.isSingleDocument()) {
            return model;
        }
        CollectionDef collection = CollectionEdits.require(model, leaving);
        Optional<CollectionDef> target = new Catalog(model).document(ancestor);
        String name = Names.unique(
                FieldOrWildcard.idOf(ancestor).name(),
                candidate -> collection.has(FieldPath.of(candidate), field -> !refersTo(field, target)));
        FieldOrWildcard via = FieldOrWildcard.field(name);
        Model changed = Parts.collections(
                Wildcards.replace(
                        model, holder -> holder.path().equals(leaving), FieldOrWildcard.idOf(ancestor), via, top),
                holder -> holder.path().shape().equals(ancestor.shape()) ? countingVia(holder, leaving, via) : holder);
        if (changed.equals(model) || collection.hasField(name)) {
            return changed;
        }
        Field field = Field.of(name, FieldType.STRING).with(Flag.IMMUTABLE);
        return FieldEdits.add(
                changed,
                FieldRef.top(leaving),
                target.map(found -> FieldEdits.referringTo(field, found)).orElse(field));
    }

    private static boolean refersTo(Field field, Optional<CollectionDef> target) {
        return target.map(CollectionDef::path)
                .filter(path -> path.equals(field.references()))
                .isPresent();
    }

    private static CollectionDef countingVia(CollectionDef holder, PathTemplate source, FieldOrWildcard via) {
        return Parts.fields(holder, (path, field) -> {
            Derived derived = field.derived();
            if (derived == null || derived.via() != null) {
                return field;
            }
            Optional<String> counted =
                    derived.sourcePath().map(of -> of.collection().shape());
            return counted.equals(Optional.of(source.collection().shape()))
                    ? field.withDerived(derived.withVia(via))
                    : field;
        });
    }
}
