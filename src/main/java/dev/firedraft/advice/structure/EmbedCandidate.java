package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.structure.fix.embed.Embed;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.Optional;

/** A small, bounded subcollection that is only ever read with its parent, and shown to the same people. */
final class EmbedCandidate implements Rule {
    private static final int MAX_DOCUMENTS = 100;
    private static final int MAX_BYTES = 64 * 1024;

    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return analysis.catalog().collections().stream()
                .flatMap(child ->
                        analysis.catalog().parent(child).flatMap(parent -> find(survey, child, parent)).stream())
                .toList();
    }

    private static Optional<Advice> find(Survey survey, CollectionDef child, CollectionDef parent) {
        CollectionEstimate estimate = survey.analysis().collection(child.path()).orElseThrow();
        Extent count = estimate.perParent();
        Extent bytes = count.times(estimate.size().bytes());
        // One fixed document is split off on purpose, for its size, its readers or its rate of writes.
        if (child.path().isSingleDocument()
                || estimate.perParent().isGuessed()
                || count.max() > MAX_DOCUMENTS
                || bytes.max() > MAX_BYTES) {
            return Optional.empty();
        }
        List<Visit> reads = Lists.filter(survey.visits(child), visit -> visit.reads() && !visit.isSweep());
        Embed embed = new Embed(child.path());
        if (reads.isEmpty()
                || Lists.any(reads, visit -> Embed.parentRead(visit, parent).isEmpty())
                || embed.obstacle(survey).isPresent()
                || !embed.keepsItPrivate(survey)) {
            return Optional.empty();
        }
        double daily = reads.stream()
                .mapToDouble(visit ->
                        visit.owner().perDay() * visit.estimate().usage().reads())
                .sum();
        String id = child.path().collectionId();
        return Optional.of(Advice.of(
                Finding.warning(
                        "embed-candidate",
                        Place.of(child.path()),
                        id + " could be a field of " + parent.path().collectionId(),
                        "A parent has at most " + Figures.count(count.max(), "document") + " of it, "
                                + Figures.bytes(bytes.max())
                                + " in all, and every pattern that reads them reads the parent too. Inside the parent they would come with it, and save "
                                + Figures.count(Math.rint(daily), "read") + " a day."),
                embed));
    }
}
