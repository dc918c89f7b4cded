package dev.firedraft.advice.structure.fix.extract;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;

/** One document at the root for each pair that an array of references made, which can be queried from either end. */
public record ArrayToRelation(PathTemplate collection, FieldPath field) implements FieldMove {
    @Override
    public String title() {
        return "Move " + field + " to a relation collection";
    }

    @Override
    public NewDocuments rows(Survey survey) {
        Move.require(
                collection.depth() == 1 && !collection.isSingleDocument(),
                "A relation needs both its ends to be found by one id.");
        NewDocuments rows = new NewDocuments(survey, collection, field, NewDocuments.Form.ELEMENTS, true);
        Move.require(rows.field.target().isPresent(), field + " refers to no collection.");
        return rows;
    }
}
