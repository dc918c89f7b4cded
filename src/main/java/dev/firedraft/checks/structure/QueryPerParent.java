package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.relocate.PerParent;
import dev.firedraft.refactor.structure.relocate.QueryAtRoot;
import dev.firedraft.refactor.structure.relocate.UseGroupQuery;
import dev.firedraft.support.Figures;
import java.util.List;

/** A subcollection that is queried once for each result of an earlier step. */
public final class QueryPerParent implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRef.in(analysis)
                .flatMap(ref -> PerParent.of(analysis, ref).stream())
                // A recursive delete has to go parent by parent.
                .filter(loop -> loop.ref().runs().typical() > 1 && !loop.ref().isSweep())
                .map(loop -> Advice.checked(usages, finding(loop), new UseGroupQuery(loop), new QueryAtRoot(loop)))
                .toList();
    }

    private static Finding finding(PerParent loop) {
        StepRef ref = loop.ref();
        PathTemplate path = loop.collection().path();
        return FindingType.QUERY_PER_PARENT.at(
                new Place(path, null, ref.pattern().name()),
                ref.who() + " queries " + path.collectionId() + " once for each parent",
                "That is " + Figures.count(ref.runs().typical(), "query") + " and "
                        + Figures.count(ref.estimate().usage().reads(), "read")
                        + " a call. Each is a round trip, and costs a read even when it finds nothing. With the parent's id in each document,"
                        + " one query of the collection group, or of a root collection, does it.");
    }
}
