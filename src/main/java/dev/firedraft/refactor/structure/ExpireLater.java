package dev.firedraft.refactor.structure;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompanionFields;
import dev.firedraft.refactor.Expiry;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Gives the TTL a time of its own: in a new field, or in the old one where its name shows that it was meant for that.
 *
 * @param stating the writes that give the field a time which has already come
 */
public record ExpireLater(CollectionDef collection, FieldPath field, List<StepRef> stating)
        implements CheckedRefactoring {
    private static final Pattern NAMED_FOR_EXPIRY = Pattern.compile("(?i)expir|^ttl|purge|until");

    @Override
    public String title() {
        return keepsField() ? "Write a later time to " + field : "Expire by a field of its own";
    }

    @Override
    public void check(Usages usages) {
        require(
                keepsField() || Expiry.keptByHand(usages.model(), collection).isEmpty(),
                "The policy is in an override that is kept by hand.");
        usages.requireNotInCustomRules(field.last());
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        return notes.on(keepsField() ? inPlace(usages.model(), notes) : inNewField(usages, notes));
    }

    private boolean keepsField() {
        return NAMED_FOR_EXPIRY.matcher(field.last()).find()
                && collection.fanOut() == null
                && collection.has(field, old -> old.copyOf() == null)
                && Lists.all(
                        stating, ref -> ((Step.Write) ref.step()).namedFields().contains(field));
    }

    private Model inPlace(Model model, Notes notes) {
        notes.note("Have the app write the time of expiry to " + field + ", such as now plus 30 days.");
        if (collection.has(field, Field::serverTime) && CompanionFields.clientsWrite(collection)) {
            notes.gain("Whoever may write " + field + " in " + collection.collectionId() + " may set it to any time.");
        }
        List<Step> writes = Lists.map(stating, StepRef::step);
        return Parts.steps(
                FieldEdits.updateAll(model, collection.path(), field, old -> old.with(Flag.SERVER_TIME, false)),
                (pattern, step) -> {
                    if (!(step instanceof Step.Write write && writes.contains(write))) {
                        return step;
                    }
                    Step.Write rest = Steps.without(write, field::equals);
                    return rest.withFields(Lists.append(rest.fields(), field));
                });
    }

    /** A policy covers every collection with one id, so they all change together. */
    private Model inNewField(Usages usages, Notes notes) {
        List<CollectionDef> group = usages.catalog().group(collection.collectionId());
        String name = CompanionFields.freeName(group, field, "expiresAt");
        Field expiry = Field.of(name, FieldType.TIMESTAMP).with(Flag.TTL).with(Flag.UNINDEXED);
        Model model = usages.model();
        for (CollectionDef holder : Lists.filter(group, member -> member.has(field, Field::ttl))) {
            model = FieldEdits.updateAll(model, holder.path(), field, old -> old.with(Flag.TTL, false));
            model = CompanionFields.add(usages, model, holder, field, expiry, notes);
        }
        notes.note("Write " + CompanionFields.beside(field, name) + " with " + field
                + ", as the time of expiry, such as now plus 30 days. A stored document without it never expires.");
        notes.note("If the policy on " + field + " is deployed, remove it first: a collection can have only one.");
        return model;
    }
}
