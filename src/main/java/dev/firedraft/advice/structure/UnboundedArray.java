package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.FieldType;
import java.util.List;

/** Followers, logs or a history that grow inside a document. */
final class UnboundedArray implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Lists.map(
                Overflow.allOf(survey, FieldType.ARRAY),
                overflow -> overflow.advice(
                        survey,
                        "unbounded-array",
                        "Long before that, each read downloads the whole array. Give each element a document of its own, or state a limit."));
    }
}
