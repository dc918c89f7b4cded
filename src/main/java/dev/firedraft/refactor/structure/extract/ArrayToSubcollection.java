package dev.firedraft.refactor.structure.extract;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.refactor.Usages;

/** One document for each element of an array, under the document that held it. */
public record ArrayToSubcollection(PathTemplate collection, FieldPath field) implements ExtractField {
    @Override
    public String title() {
        return "Move " + field + " to a subcollection";
    }

    @Override
    public NewDocuments rows(Usages usages) {
        return new NewDocuments(usages, collection, field, NewDocuments.Form.ELEMENTS, false);
    }
}
