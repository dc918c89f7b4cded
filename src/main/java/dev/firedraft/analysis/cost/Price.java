package dev.firedraft.analysis.cost;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.Locations;
import dev.firedraft.firestore.price.PriceList;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.firestore.price.TriggerRuns;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/**
 * The price that a model pays for one rate.
 *
 * @param source where it comes from: {@code nam5, 2026-08} or {@code set in the model}
 * @param caveat why it is in doubt, and what to enter; empty when it is not
 */
public record Price(Rate rate, double usd, String source, String caveat, Guesses guesses) {
    /** The model's own price, else Google's for its location, else a stand-in that says so. */
    static Price of(Rate rate, Model model, Values values) {
        OptionalDouble own = values.of(model.prices().get(rate));
        if (own.isPresent()) {
            return new Price(rate, own.getAsDouble(), "set in the model", "", Guesses.NONE);
        }
        if (rate == Rate.TRIGGERS) {
            BigDecimal usd = BigDecimal.valueOf(TriggerRuns.usd(rate.per())).setScale(4, RoundingMode.HALF_UP);
            Guesses guess = Guesses.of(Place.MODEL, Guess.Input.TRIGGER_PRICE, TriggerRuns.RUN);
            return new Price(rate, usd.doubleValue(), "Cloud Run, " + TriggerRuns.RUN, "", guess);
        }
        String location = model.database().location();
        PriceList.Listed listed = PriceList.find(location, rate).orElse(null);
        if (listed != null) {
            return new Price(rate, listed.usd(), location + ", " + listed.date(), "", Guesses.NONE);
        }
        Predicate<String> priced = other -> PriceList.find(other, rate).isPresent();
        String standIn = Lists.first(PriceList.standInsFor(location), priced).orElseThrow();
        double usd = PriceList.find(standIn, rate).orElseThrow().usd();
        return new Price(rate, usd, "stand-in from " + standIn, caveat(rate, location, standIn), Guesses.NONE);
    }

    private static String caveat(Rate rate, String location, String standIn) {
        return Locations.ALL.contains(location)
                ? "There is no verified " + (rate.isEnterprise() ? "Enterprise " : "") + "price for " + location
                        + ", so that of " + standIn
                        + " stands in. Enter yours, from https://cloud.google.com/firestore/pricing, under the model's prices."
                : "Firestore has no location called " + location + ", so the prices of " + standIn
                        + " stand in. Correct the database's location.";
    }

    /** Whether it is that of {@link TriggerRuns}, which has a free tier of its own. */
    boolean isCloudRun() {
        return rate == Rate.TRIGGERS && !guesses.isEmpty();
    }

    public Extent of(Extent quantity) {
        return quantity.times(Extent.exactly(usd / rate.per()).restingOn(guesses));
    }

    /** {@code $0.06 per 100,000}. */
    public String describe() {
        return Figures.price(usd) + " per " + (rate.per() == 1 ? rate.unit() : Figures.number(rate.per()));
    }
}
