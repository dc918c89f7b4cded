package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.FieldType;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;

/** A map that gains a key for each user, day or item. */
public final class UnboundedMap implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.map(
                Overflow.allOf(usages, FieldType.MAP),
                overflow -> overflow.advice(
                        usages,
                        FindingType.UNBOUNDED_MAP,
                        "Long before that, each read downloads every key, and all who add one write the same document."
                                + " Give each key a document of its own, or state a limit."));
    }
}
