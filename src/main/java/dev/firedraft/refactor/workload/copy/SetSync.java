package dev.firedraft.refactor.workload.copy;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.function.UnaryOperator;

/** Turns a synced copy into a snapshot, or back. */
public record SetSync(Link.Copy copy, CopyOf.Sync sync) implements CheckedRefactoring {
    @Override
    public String title() {
        return sync == CopyOf.Sync.SNAPSHOT
                ? "Make " + copy.field() + " a snapshot"
                : "Keep " + copy.field() + " in sync";
    }

    @Override
    public void check(Usages usages) {
        // A grant on a stale copy would go on letting in those whom its source has shut out.
        require(
                sync == CopyOf.Sync.TRIGGER
                        || Lists.none(usages.testedFields(copy.holder()), tested -> tested.startsWith(copy.field())),
                "A grant tests " + copy.field() + ", so it has to stay current.");
    }

    @Override
    public boolean widensReading(Usages usages) {
        return sync == CopyOf.Sync.TRIGGER && !Readers.alreadySee(usages, copy.holder(), copy.source(), Operation.GET);
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CopyOf changed = copy.copyOf().withSync(sync);
        String original = copy.source().collectionId() + "." + changed.field();
        UnaryOperator<Field> change = field -> field.copyOf() == null ? field : field.withCopyOf(changed);
        Model model = FieldEdits.updateAll(usages.model(), copy.holder().path(), copy.field(), change);
        if (sync == CopyOf.Sync.SNAPSHOT) {
            return Outcome.of(
                    model,
                    "Each document keeps the " + original
                            + " that it was made with, as an order keeps the name that it was placed under.");
        }
        Notes notes = new Notes();
        notes.note("Generate and deploy the trigger that rewrites "
                + Phrases.count(usages.analysis().reach().copies(copy), "copy") + " when " + original + " changes.");
        if (widensReading(usages)) {
            notes.exposure("Whoever can read " + copy.holder().collectionId() + " now sees each later value of "
                    + original + " too.");
        }
        return notes.on(model);
    }
}
