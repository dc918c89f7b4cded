package dev.firedraft.refactor.structure.extract;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.refactor.Usages;

/** A document of its own for a large field, under the one that held it. */
public record FieldToDocument(PathTemplate collection, FieldPath field) implements ExtractField {
    @Override
    public String title() {
        return "Move " + field + " to a document of its own";
    }

    @Override
    public NewDocuments rows(Usages usages) {
        return new NewDocuments(usages, collection, field, NewDocuments.Form.WHOLE, false);
    }
}
