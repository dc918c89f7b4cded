package dev.firedraft.advice.absence;

import dev.firedraft.advice.rewrite.Companions;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Readers;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.FieldRef;
import java.util.List;

/**
 * Makes a field one that every document of a query has.
 *
 * @param nullable whether null will do where there is no value
 */
record AlwaysWrite(FieldPath field, List<Gap> gaps, List<CollectionDef> read, boolean nullable) implements Move {
    @Override
    public String title() {
        return nullable
                ? "Write " + field + " as null where it has no value"
                : "Require " + field + " in every document";
    }

    @Override
    public void check(Survey survey) {
        for (Gap gap : gaps) {
            Move.require(gap.kind() != Gap.Kind.KEY, "A map cannot hold every key.");
            Move.require(gap.at().equals(field), "All of " + gap.at() + " would have to be written.");
            Move.require(
                    gap.shape().field(field).filter(Field::serverOnly).isEmpty()
                            && !declared().serverOnly(),
                    "Only a server may write " + field + ".");
        }
        survey.requireNotInCustomRules(field.last());
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Model model = survey.model();
        Remarks remarks = new Remarks();
        for (Gap gap : gaps) {
            FieldRef ref = gap.shape().ref(field);
            CollectionDef holder = gap.shape().collection();
            if (ref.find(model).isEmpty()) {
                model = FieldEdits.add(model, ref.parent(), Readers.replica(declared()));
                if (Companions.clientsWrite(holder)) {
                    remarks.gain("Whoever may write " + holder.path() + " may write " + field + " there.");
                }
            }
            model = FieldEdits.update(model, ref, old -> old.withOptional(false).withNullable(nullable));
        }
        remarks.note("Write " + (nullable ? "null" : "a value") + " into the stored documents that lack " + field
                + ", and have the app do so from now on. The rules refuse a document without it.");
        if (nullable) {
            remarks.note("Null sorts before every other value, so those documents come first in ascending order.");
        }
        return remarks.on(model);
    }

    private Field declared() {
        return Lists.firstFound(read, collection -> collection.field(field)).orElseThrow();
    }
}
