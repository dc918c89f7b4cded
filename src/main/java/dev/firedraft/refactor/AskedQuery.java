package dev.firedraft.refactor;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that Firestore would run, for a pattern or for the trigger that finds a feed's audience.
 *
 * @param who what runs it, as a sentence begins
 * @param ref null for a trigger's query
 */
public record AskedQuery(
        Step.Query query,
        List<CollectionDef> read,
        String who,
        Place place,
        @Nullable StepRef ref) {
    public static List<AskedQuery> allIn(Analysis analysis) {
        Catalog catalog = analysis.catalog();
        List<AskedQuery> all = new ArrayList<>();
        StepRef.validQueries(analysis)
                .forEach(ref -> all.add(
                        new AskedQuery(ref.query(), catalog.touchedBy(ref.step()), ref.who(), ref.place(), ref)));
        QueryShapes shapes = new QueryShapes(catalog, analysis.values());
        for (CollectionDef feed : catalog.collections()) {
            FanOut fanOut = feed.fanOut();
            if (fanOut != null
                    && QueryValidity.refusal(shapes.smallest(fanOut.audience())).isEmpty()) {
                all.add(new AskedQuery(
                        fanOut.audience(),
                        catalog.queriedBy(fanOut.audience()),
                        "The fan-out to " + feed.collectionId(),
                        Place.of(feed.path()),
                        null));
            }
        }
        return all;
    }

    /** Where a finding about one of the fields that it names belongs. */
    public Place placeOf(FieldPath field) {
        return Lists.first(read, collection -> ref != null && collection.has(field))
                .map(collection -> new Place(collection.path(), field, place.pattern()))
                .orElse(place);
    }

    /** The alternatives that its ORs give, each a list of comparisons that all hold. A valid query has 30 at most. */
    public List<List<Clause.Compare>> branches() {
        return Clause.branches(query.where(), List::of);
    }
}
