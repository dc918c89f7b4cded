package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.relocate.MoveToRoot;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** More than two levels of subcollections. */
public final class DeepNesting implements Check {
    private static final int MAX_LEVELS = 2;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<PathTemplate> deep = Lists.filter(
                Lists.map(usages.catalog().collections(), CollectionDef::path),
                path -> path.depth() - 1 > MAX_LEVELS && !path.isSingleDocument());
        return Lists.map(deep, path -> Advice.checked(usages, finding(usages, path), new MoveToRoot(path)));
    }

    private static Finding finding(Usages usages, PathTemplate path) {
        return FindingType.DEEP_NESTING.at(
                Place.of(path),
                path.collectionId() + " lies under " + (path.depth() - 1) + " levels of collections",
                "Firestore allows it, but the app needs "
                        + Figures.count(path.wildcards().size(), "id") + " to name one document, and that name's "
                        + Figures.bytes(usages.sizes().name(path).typical())
                        + " are repeated in each of its index entries. A root collection with reference fields needs one id.");
    }
}
