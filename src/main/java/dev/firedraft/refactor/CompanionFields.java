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
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds a field whose value is worked out from another, and so is written wherever that one is. */
public final class CompanionFields {
    private CompanionFields() {}

    /** A name that no field beside the original has. */
    public static String freeName(List<CollectionDef> holders, FieldPath original, String wanted) {
        return Names.unique(wanted, name -> Lists.any(holders, holder -> holder.has(beside(original, name))));
    }

    public static FieldPath beside(FieldPath original, String name) {
        return original.parent().orElse(FieldPath.of()).child(name);
    }

    /** Where the holder has the companion already, only its writes and grants are brought in step. */
    public static Model add(
            Usages usages, Model model, CollectionDef holder, FieldPath original, Field companion, Notes notes) {
        FieldPath path = beside(original, companion.name());
        Model changed = model;
        for (FieldRef ref : new FieldRef(holder.path(), null, original).inEveryShape(model)) {
            Field added = companion.withFlagsOf(
                    FieldEdits.require(model, ref), Flag.OPTIONAL, Flag.NULLABLE, Flag.IMMUTABLE, Flag.SERVER_ONLY);
            changed = holder.has(path) ? changed : FieldEdits.add(changed, ref.parent(), added);
        }
        UnaryOperator<Grant> widened =
                grant -> grant instanceof Grant.OnlyFields limited && lacks(limited.fields(), original, path)
                        ? new Grant.OnlyFields(limited.grant(), Lists.append(limited.fields(), path))
                        : grant;
        changed = CollectionEdits.update(
                changed,
                holder.path(),
                old -> Parts.fields(
                        Parts.grants(old, widened),
                        (at, field) -> Parts.transitions(
                                field,
                                move -> lacks(move.fields(), original, path)
                                        ? move.withFields(Lists.append(move.fields(), path))
                                        : move)));
        if (!changed.equals(model) && clientsWrite(holder)) {
            notes.gain("Whoever may write " + original + " in " + holder.collectionId() + " may set " + path
                    + " to any value.");
        }
        return usages.changeSteps(
                changed,
                holder,
                step -> step instanceof Step.Write write && lacks(write.namedFields(), original, path)
                        ? write.withFields(Lists.append(write.fields(), path))
                        : step);
    }

    public static boolean clientsWrite(CollectionDef holder) {
        return !Grants.of(holder, Operation.CREATE, Operation.UPDATE).isEmpty();
    }

    private static boolean lacks(List<FieldPath> named, FieldPath original, FieldPath companion) {
        return named.contains(original) && !named.contains(companion);
    }
}
