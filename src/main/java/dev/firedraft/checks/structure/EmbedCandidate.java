package dev.firedraft.checks.structure;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.embed.Embed;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** A small, bounded subcollection that is only ever read with its parent, and shown to the same people. */
public final class EmbedCandidate implements Check {
    private static final int MAX_DOCUMENTS = 100;
    private static final int MAX_BYTES = 64 * 1024;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.found(
                analysis.catalog().collections(),
                child -> analysis.catalog().parent(child).flatMap(parent -> find(usages, child, parent)));
    }

    private static Optional<Advice> find(Usages usages, CollectionDef child, CollectionDef parent) {
        CollectionEstimate estimate = usages.analysis().collection(child.path()).orElseThrow();
        Extent count = estimate.perParent();
        Extent bytes = count.times(estimate.size().bytes());
        // One fixed document is split off on purpose, for its size, its readers or its rate of writes.
        if (child.path().isSingleDocument()
                || estimate.perParent().isGuessed()
                || count.max() > MAX_DOCUMENTS
                || bytes.max() > MAX_BYTES) {
            return Optional.empty();
        }
        List<StepRef> reads = Lists.filter(usages.steps(child), ref -> ref.reads() && !ref.isSweep());
        Embed embed = new Embed(child.path());
        if (reads.isEmpty()
                || Lists.any(reads, ref -> Embed.parentRead(ref, parent).isEmpty())
                || embed.obstacle(usages).isPresent()
                || !embed.keepsItPrivate(usages)) {
            return Optional.empty();
        }
        double daily = reads.stream()
                .mapToDouble(
                        ref -> ref.owner().perDay() * ref.estimate().usage().reads())
                .sum();
        String id = child.collectionId();
        return Optional.of(Advice.of(
                FindingType.EMBED_CANDIDATE.at(
                        Place.of(child.path()),
                        id + " could be a field of " + parent.collectionId(),
                        "A parent has at most " + Figures.count(count.max(), "document") + " of it, "
                                + Figures.bytes(bytes.max())
                                + " in all, and every pattern that reads them reads the parent too. Inside the parent they would come with it, and save "
                                + Figures.count(Math.rint(daily), "read") + " a day."),
                embed));
    }
}
