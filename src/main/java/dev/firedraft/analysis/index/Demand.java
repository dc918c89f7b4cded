package dev.firedraft.analysis.index;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Near;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A valid query that the database must serve.
 *
 * @param requester the pattern's name, or what the trigger that runs it is for
 */
public record Demand(QueryShape shape, String requester, Place place) {
    /** The queries of the patterns, and those by which triggers find a copy's holders and a feed's audience. */
    static List<Demand> allOf(Schema schema, QueryShapes shapes) {
        Catalog catalog = schema.catalog();
        List<Demand> all = new ArrayList<>();
        for (AccessPattern pattern : schema.model().patterns()) {
            for (Step.Query query : Lists.ofType(pattern.allSteps(), Step.Query.class)) {
                if (!catalog.queriedBy(query).isEmpty()
                        && Near.obstacleIn(query).isEmpty()) {
                    all.add(new Demand(shapes.smallest(query), pattern.name(), Place.of(pattern)));
                }
            }
        }
        for (Link link : schema.links().all()) {
            PathTemplate holder = link.holder().path();
            if (link instanceof Link.Feed feed
                    && !catalog.queriedBy(feed.fanOut().audience()).isEmpty()) {
                String trigger = "the trigger that fills " + holder.collectionId();
                all.add(new Demand(shapes.smallest(feed.fanOut().audience()), trigger, Place.of(holder)));
            } else if (link instanceof Link.Copy copy && copy.isSynced()) {
                String trigger = "the trigger that syncs copies in " + holder.collectionId();
                Place place = Place.of(holder, copy.field());
                holdersOf(copy).ifPresent(query -> all.add(new Demand(shapes.smallest(query), trigger, place)));
            }
        }
        return Lists.filter(all, demand -> QueryValidity.refusal(demand.shape).isEmpty());
    }

    /** The query for the documents that hold a copy of one source; empty where a wildcard leads to it. */
    public static Optional<Step.Query> holdersOf(Link.Copy copy) {
        PathTemplate holder = copy.holder().path();
        Step.Query all = Step.Query.of(PathTemplate.parse(holder.collectionId()))
                .withScope(holder.depth() == 1 ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP);
        Optional<FieldPath> via = copy.copyOf().via().field();
        return via.flatMap(copy.holder()::field).map(field -> {
            Operator operator = field.type() == FieldType.ARRAY ? Operator.ARRAY_CONTAINS : Operator.EQUAL;
            return all.withWhere(
                    List.of(new Clause.Compare(via.orElseThrow(), operator, new Value.Parameter("source"))));
        });
    }
}
