package dev.firedraft.analysis.projection;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Guess;
import dev.firedraft.analysis.amount.Guesses;
import dev.firedraft.analysis.cost.Pricing;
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
        Stream.concat(
                        today.patterns().stream().flatMap(pattern -> pricing.monthlyParts(pattern.daily()).stream()),
                        today.collections().stream().map(collection -> pricing.storageUsd(collection.stored())))
                .forEach(part -> part.guesses().list().forEach(guess -> usd.merge(guess, part.typical(), Double::sum)));
        Guesses all = today.bill()
                .guesses()
                .and(Guesses.of(
                        today.patterns(),
                        pattern -> pattern.calls()
                                .guesses()
                                .and(pricing.monthly(pattern.perCall()).guesses())))
                .and(Guesses.of(
                        today.collections(),
                        collection -> collection
                                .inAll()
                                .guesses()
                                .and(collection.size().bytes().guesses())))
                .and(today.peaks().guesses());
        // A later day's guess about the same input differs only in its figure.
        Stream<Guess> growth =
                inAYear.bill().guesses().list().stream().filter(guess -> guess.input() == Guess.Input.GROWTH);
        return Stream.concat(all.list().stream(), growth)
                .sorted(Comparator.comparingDouble(guess -> -usd.getOrDefault(guess, 0.0)))
                .toList();
    }
}
