package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.FieldType;
import java.util.List;

/** A map that gains a key for each user, day or item. */
final class UnboundedMap implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Lists.map(
                Overflow.allOf(survey, FieldType.MAP),
                overflow -> overflow.advice(
                        survey,
                        "unbounded-map",
                        "Long before that, each read downloads every key, and all who add one write the same document."
                                + " Give each key a document of its own, or state a limit."));
    }
}
