package dev.firedraft.advice.structure.fix.extract;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.FieldRef;
import dev.firedraft.model.edit.Names;

/**
 * One document for each key of a map whose keys are data.
 *
 * @param counted whether the parent gets a counter of them, for the screens that showed the size of the map
 */
public record MapToSubcollection(PathTemplate collection, FieldPath field, boolean counted) implements FieldMove {
    @Override
    public String title() {
        return "Move " + field + " to a subcollection" + (counted ? ", with a counter" : "");
    }

    @Override
    public NewDocuments rows(Survey survey) {
        Move.require(
                survey.collection(collection)
                        .field(field)
                        .filter(map -> map.values() != null && map.fields().isEmpty())
                        .isPresent(),
                field + " has known keys beside those that are data.");
        return new NewDocuments(survey, collection, field, NewDocuments.Form.ENTRIES, false);
    }

    @Override
    public Outcome rewrite(Survey survey) {
        NewDocuments rows = rows(survey);
        Remarks remarks = new Remarks();
        Model model = Extraction.apply(rows, remarks);
        if (!counted) {
            return remarks.on(model);
        }
        String name = Names.unique(
                Names.idOf(field.last()).replaceFirst("Id$", "Count"),
                taken -> Field.find(rows.parent.allFields(), taken).isPresent());
        remarks.note("Write the trigger that keeps " + name
                + ". A screen that shows only how many there are can use that, and read no " + rows.id() + ".");
        Field counter = Field.of(name, FieldType.INTEGER)
                .withDerived(new Derived(new Derived.Count(rows.path), Derived.Keeper.TRIGGER, null, null));
        return remarks.on(FieldEdits.add(model, FieldRef.top(collection), counter));
    }
}
