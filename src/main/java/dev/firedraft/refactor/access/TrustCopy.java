package dev.firedraft.refactor.access;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;

/** Says in the model that clients may write a copy unchecked. */
public record TrustCopy(CollectionDef holder, FieldPath copy) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Leave " + copy + " unchecked";
    }

    @Override
    public void check(Usages usages) {
        require(
                Lists.none(Lists.concat(usages.testedFields(holder), usages.fixedFields(holder)), copy::overlaps),
                "A grant tests " + copy + ", so it has to be checked.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        notes.gain("A client can write any value as " + copy + " in " + holder.collectionId()
                + ". Trust it for nothing but display.");
        return notes.on(FieldEdits.updateAll(
                usages.model(),
                holder.path(),
                copy,
                field -> field.constraint(CopyOf.class)
                        .map(old -> field.with(old.withChecked(false)))
                        .orElse(field)));
    }
}
