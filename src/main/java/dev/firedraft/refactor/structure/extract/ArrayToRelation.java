package dev.firedraft.refactor.structure.extract;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Usages;

/** One document at the root for each pair that an array of references made, which can be queried from either end. */
public record ArrayToRelation(PathTemplate collection, FieldPath field) implements ExtractField {
    @Override
    public String title() {
        return "Move " + field + " to a relation collection";
    }

    @Override
    public NewDocuments rows(Usages usages) {
        CheckedRefactoring.require(
                collection.depth() == 1 && !collection.isSingleDocument(),
                "A relation needs both its ends to be found by one id.");
        NewDocuments rows = new NewDocuments(usages, collection, field, NewDocuments.Form.ELEMENTS, true);
        CheckedRefactoring.require(rows.field.target().isPresent(), field + " refers to no collection.");
        return rows;
    }
}
