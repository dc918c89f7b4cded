package dev.firedraft.refactor.structure.extract;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;

/**
 * One document for each key of a map whose keys are data.
 *
 * @param counted whether the parent gets a counter of them, for the screens that showed the size of the map
 */
public record MapToSubcollection(PathTemplate collection, FieldPath field, boolean counted) implements ExtractField {
    @Override
    public String title() {
        return "Move " + field + " to a subcollection" + (counted ? ", with a counter" : "");
    }

    @Override
    public NewDocuments rows(Usages usages) {
        CheckedRefactoring.require(
                usages.collection(collection)
                        .field(field)
                        .filter(map -> map.values() != null && map.fields().isEmpty())
                        .isPresent(),
                field + " has known keys beside those that are data.");
        return new NewDocuments(usages, collection, field, NewDocuments.Form.ENTRIES, false);
    }

    @Override
    public Outcome rewrite(Usages usages) {
        NewDocuments rows = rows(usages);
        Notes notes = new Notes();
        Model model = Extraction.apply(rows, notes);
        if (!counted) {
            return notes.on(model);
        }
        String name = Names.unique(
                Names.idOf(field.last()).replaceFirst("Id$", "Count"),
                taken -> Field.find(rows.parent.allFields(), taken).isPresent());
        notes.note("Write the trigger that keeps " + name
                + ". A screen that shows only how many there are can use that, and read no " + rows.id() + ".");
        Field counter = Field.of(name, FieldType.INTEGER)
                .withDerived(new Derived(new Derived.Count(rows.path), Derived.Keeper.TRIGGER, null, null));
        return notes.on(FieldEdits.add(model, FieldRef.top(collection), counter));
    }
}
