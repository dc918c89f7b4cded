package dev.firedraft.advice.structure.fix.extract;

import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;

/** One document for each element of an array, under the document that held it. */
public record ArrayToSubcollection(PathTemplate collection, FieldPath field) implements FieldMove {
    @Override
    public String title() {
        return "Move " + field + " to a subcollection";
    }

    @Override
    public NewDocuments rows(Survey survey) {
        return new NewDocuments(survey, collection, field, NewDocuments.Form.ELEMENTS, false);
    }
}
