package dev.firedraft.amount;

import dev.firedraft.model.Place;

/**
 * Something that the model does not state, and what an estimate takes in its place.
 *
 * @param assumed what is taken: {@code 1,000 documents}
 */
public record Guess(Place place, Input input, String assumed) {
    /** What would settle a guess. */
    public enum Input {
        COUNT("count"),
        GROWTH("count.growthPerDay"),
        ID("id"),
        SIZE("size"),
        LENGTH("length"),
        DISTINCT("distinct"),
        SHARES("shares"),
        PER_DAY("perDay"),
        PARAMS("params"),
        RETURNS("returns"),
        LATITUDE("near.latitude"),
        MINUTES("listen.minutes"),
        CHANGES("listen.changes"),
        CALLER("$uid in with, where or values"),
        PEAK_FACTOR("assumptions.peakFactor"),
        SKEW("assumptions.skew"),
        TRIGGER_PRICE("prices.triggers");

        private final String key;

        Input(String key) {
            this.key = key;
        }

        /** As the model file spells it. */
        public String key() {
            return key;
        }
    }

    /** {@code posts/{postId} › title}. */
    public String where() {
        return place.equals(Place.MODEL) ? "The model" : place.describe();
    }

    /** {@code posts/{postId}: 1,000 documents. State count.} */
    public String describe() {
        return where() + ": " + assumed + ". State " + input.key() + ".";
    }
}
