package dev.firedraft.advice.structure.fix.extract;

import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;

/** A document of its own for a large field, under the one that held it. */
public record FieldToDocument(PathTemplate collection, FieldPath field) implements FieldMove {
    @Override
    public String title() {
        return "Move " + field + " to a document of its own";
    }

    @Override
    public NewDocuments rows(Survey survey) {
        return new NewDocuments(survey, collection, field, NewDocuments.Form.WHOLE, false);
    }
}
