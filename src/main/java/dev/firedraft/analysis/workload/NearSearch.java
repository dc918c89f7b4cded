package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.document.Circle;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.Near;
import dev.firedraft.model.Place;
import java.math.BigDecimal;

/**
 * What a search by geohash reads, where documents lie evenly over the cells that cover its circle.
 *
 * @param ranges the queries that it takes
 * @param inCircle the documents that it wants
 * @param inRange those that one query matches, wanted or not
 */
record NearSearch(Extent ranges, Extent inCircle, Extent inRange) {
    /** A metre, in place of a radius that has a fault. */
    private static final double LEAST_KM = 0.001;

    /** @param candidates the documents that pass the query's filters, wherever they are */
    static NearSearch of(Near near, Values values, Place place, Extent inCircle, Extent candidates) {
        BigDecimal stated = near.latitude();
        Guesses where = stated == null
                ? Guesses.of(place, Guess.Input.LATITUDE, "a latitude of " + Defaults.LATITUDE + "°")
                : Guesses.NONE;
        double latitude = stated == null ? Defaults.LATITUDE : Math.min(90, Math.abs(stated.doubleValue()));
        Circle circle = new Circle(
                new Datum.Point(latitude, 0),
                Math.max(LEAST_KM, values.of(near.km()).orElse(0)));
        double ranges = circle.meanRanges();
        Extent covered = inCircle.times(Math.max(1, ranges * circle.cellArea())).restingOn(where);
        Extent all = candidates.with(inCircle, Math::max);
        Extent read = new Extent(
                Math.min(covered.typical(), all.typical()),
                Math.min(covered.max(), all.max()),
                covered.typical() > all.typical() ? all.guesses().and(where) : covered.guesses());
        return new NearSearch(
                new Extent(ranges, Circle.MOST_RANGES, where), inCircle, read.map(documents -> documents / ranges));
    }

    /** The documents that all its queries match. */
    Extent covered() {
        return inRange.mean().times(ranges.mean());
    }

    /** Those in the circle, among what comes back when each query returns so many. */
    Extent kept(Extent taken) {
        double share = inRange.typical() == 0 ? 0 : taken.typical() / inRange.typical();
        double most = Math.min(inCircle.max(), Extent.product(taken.max(), ranges.max()));
        return new Extent(inCircle.typical() * share, most, share == 1 ? inCircle.guesses() : taken.guesses());
    }
}
