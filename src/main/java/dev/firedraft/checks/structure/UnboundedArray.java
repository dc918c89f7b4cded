package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.FieldType;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;

/** Followers, logs or a history that grow inside a document. */
public final class UnboundedArray implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.map(
                Overflow.allOf(usages, FieldType.ARRAY),
                overflow -> overflow.advice(
                        usages,
                        FindingType.UNBOUNDED_ARRAY,
                        "Long before that, each read downloads the whole array. Give each element a document of its own, or state a limit."));
    }
}
