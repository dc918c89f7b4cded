package dev.firedraft.refactor;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;

/** Adds a field whose value is worked out from another, and so is written wherever that one is. */
public final class CompanionFields {
    private CompanionFields() {}

    /** A name that no field beside the original has. */
    public static String freeName(List<CollectionDef> holders, FieldPath original, String wanted) {
        return Names.unique(
                wanted,
                name -> Lists.any(
                        holders, holder -> holder.field(beside(original, name)).isPresent()));
    }

    public static FieldPath beside(FieldPath original, String name) {
        return original.parent().orElse(FieldPath.of()).child(name);
    }

    /** Where the holder has the companion already, only its writes and grants are brought in step. */
    public static Model add(Model model, CollectionDef holder, FieldPath original, Field companion, Notes notes) {
        FieldPath path = beside(original, companion.name());
        Model changed = model;
        for (FieldRef ref : new FieldRef(holder.path(), null, original).inEveryShape(model)) {
            Field source = FieldEdits.require(model, ref);
            if (holder.field(path).isEmpty()) {
                changed = FieldEdits.add(
                        changed,
                        ref.parent(),
                        companion
                                .with(Flag.OPTIONAL, source.optional())
                                .with(Flag.NULLABLE, source.nullable())
                                .with(Flag.IMMUTABLE, source.immutable())
                                .with(Flag.SERVER_ONLY, source.serverOnly()));
            }
        }
        changed = CollectionEdits.update(
                changed,
                holder.path(),
                old -> Parts.grants(
                        old,
                        grant -> grant instanceof Grant.OnlyFields limited && lacks(limited.fields(), original, path)
                                ? new Grant.OnlyFields(limited.grant(), Lists.append(limited.fields(), path))
                                : grant));
        if (!changed.equals(model) && clientsWrite(holder)) {
            notes.gain("Whoever may write " + original + " in " + holder.path().collectionId() + " may set " + path
                    + " to any value.");
        }
        Catalog catalog = new Catalog(model);
        return Parts.patterns(
                changed,
                pattern -> Parts.steps(
                        pattern,
                        step -> step instanceof Step.Write write
                                        && lacks(write.namedFields(), original, path)
                                        && Lists.any(
                                                catalog.touchedBy(write),
                                                written -> written.path().equals(holder.path()))
                                ? write.withFields(Lists.append(write.fields(), path))
                                : step));
    }

    public static boolean clientsWrite(CollectionDef holder) {
        return !holder.access().of(Operation.CREATE).isEmpty()
                || !holder.access().of(Operation.UPDATE).isEmpty();
    }

    private static boolean lacks(List<FieldPath> named, FieldPath original, FieldPath companion) {
        return named.contains(original) && !named.contains(companion);
    }
}
