package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import java.util.function.Function;

/**
 * The pattern or the trigger that runs a query.
 *
 * @param lengthOf how many values each list has that it passes to the query
 */
record QuerySource(Place place, Function<Value, Extent> lengthOf) {
    /** The trigger that writes a collection. */
    static QuerySource trigger(CollectionDef written) {
        Place place = Place.of(written.path());
        String values = Defaults.LENGTH + " values in its audience's list";
        Extent assumed = Extent.guessed(Defaults.LENGTH, place, Guess.Input.RETURNS, values);
        return new QuerySource(
                place,
                list -> list instanceof Value.ListOf all
                        ? Extent.exactly(all.values().size())
                        : assumed);
    }
}
