package dev.firedraft.checks.absence;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompanionFields;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * Makes a field one that every document of a query has.
 *
 * @param nullable whether null will do where there is no value
 */
public record AlwaysWrite(FieldPath field, List<Gap> gaps, List<CollectionDef> read, boolean nullable)
        implements CheckedRefactoring {
    @Override
    public String title() {
        return nullable
                ? "Write " + field + " as null where it has no value"
                : "Require " + field + " in every document";
    }

    @Override
    public void check(Usages usages) {
        for (Gap gap : gaps) {
            require(gap.kind() != Gap.Kind.KEY, "A map cannot hold every key.");
            CollectionDef holder = gap.shape().collection();
            require(!usages.isTestedForPresence(holder, field), "A grant asks whether " + field + " is there.");
            require(
                    nullable || !usages.fixedFields(holder).contains(field),
                    "A life cycle or a grant relies on " + field + " having no value at times.");
            require(gap.at().equals(field), "All of " + gap.at() + " would have to be written.");
            require(
                    gap.shape().field(field).filter(Field::serverOnly).isEmpty()
                            && !declared().serverOnly(),
                    "Only a server may write " + field + ".");
        }
        usages.requireNotInCustomRules(field.last());
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Model model = usages.model();
        Notes notes = new Notes();
        for (Gap gap : gaps) {
            FieldRef ref = gap.shape().ref(field);
            CollectionDef holder = gap.shape().collection();
            if (ref.find(model).isEmpty()) {
                model = FieldEdits.add(model, ref.parent(), Readers.replica(declared()));
                if (CompanionFields.clientsWrite(holder)) {
                    notes.gain("Whoever may write " + holder.path() + " may write " + field + " there.");
                }
            }
            model = FieldEdits.update(
                    model, ref, old -> old.with(Flag.OPTIONAL, false).with(Flag.NULLABLE, nullable));
        }
        notes.note("Write " + (nullable ? "null" : "a value") + " into the stored documents that lack " + field
                + ", and have the app do so from now on. The rules refuse a document without it.");
        if (nullable) {
            notes.note("Null sorts before every other value, so those documents come first in ascending order.");
        }
        return notes.on(model);
    }

    private Field declared() {
        return Lists.firstFound(read, collection -> collection.field(field)).orElseThrow();
    }
}
