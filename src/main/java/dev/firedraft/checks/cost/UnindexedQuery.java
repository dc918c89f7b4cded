package dev.firedraft.checks.cost;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.MissingIndex;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.firestore.Edition;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.support.Lists;
import java.util.List;

/** A query that the model's own index file does not serve: one on an exempt field, or any on the Enterprise edition. */
public final class UnindexedQuery implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Edition edition = analysis.edition();
        return Lists.map(
                MissingIndex.in(analysis.indexes().file(), analysis.indexes()),
                missing -> new Advice(
                        missing.finding(edition),
                        edition == Edition.STANDARD
                                ? List.of()
                                : List.of(new KeptIndexes.Add(missing.entries().indexes()))));
    }
}
