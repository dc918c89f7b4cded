package dev.firedraft.analysis.projection;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every guess behind an estimate's figures. */
public final class Assumed {
    private Assumed() {}

    /** First the guess on which most of today's bill rests; last those that only a peak or the bill in a year does. */
    public static List<Guess> in(Analysis today, Analysis inAYear) {
        Pricing pricing = today.pricing();
        Map<Guess, Double> usd = new HashMap<>();
        List<Extent> parts = Lists.concat(
                Lists.flatMap(today.patterns(), pattern -> pricing.monthlyParts(pattern.daily())),
                Lists.map(today.collections(), collection -> pricing.storageUsd(collection.stored())));
        parts.forEach(part -> part.guesses().list().forEach(guess -> usd.merge(guess, part.typical(), Double::sum)));
        Guesses all = today.bill().guesses();
        for (PatternEstimate pattern : today.patterns()) {
            all = all.and(
                    pattern.calls().plus(pricing.monthly(pattern.perCall())).guesses());
        }
        for (CollectionEstimate collection : today.collections()) {
            all = all.and(collection.inAll().plus(collection.size().bytes()).guesses());
        }
        all = all.and(today.peaks().guesses());
        // A later day's guess about the same input differs only in its figure.
        Stream<Guess> growth =
                inAYear.bill().guesses().list().stream().filter(guess -> guess.input() == Guess.Input.GROWTH);
        return Stream.concat(all.list().stream(), growth)
                .sorted(Comparator.comparingDouble(guess -> -usd.getOrDefault(guess, 0.0)))
                .toList();
    }
}
