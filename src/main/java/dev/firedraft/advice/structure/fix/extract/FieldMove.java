package dev.firedraft.advice.structure.fix.extract;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.connect.live.deploy.Outcome;

/** A move that takes a field out of its document. */
interface FieldMove extends Move {
    NewDocuments rows(Survey survey);

    @Override
    default void check(Survey survey) {
        RowChecks.check(rows(survey));
    }

    @Override
    default Outcome rewrite(Survey survey) {
        Remarks remarks = new Remarks();
        return remarks.on(Extraction.apply(rows(survey), remarks));
    }
}
