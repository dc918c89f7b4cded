package dev.firedraft.analysis.index;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.FieldType;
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
 * @param asker the pattern's name, or what the trigger that runs it is for
 */
public record Demand(QueryShape shape, String asker, Place place) {
    /** The queries of the patterns, and those by which triggers find a copy's holders and a feed's audience. */
    static List<Demand> allOf(Schema schema, QueryShapes shapes) {
        Catalog catalog = schema.catalog();
        List<Demand> all = new ArrayList<>();
        for (AccessPattern pattern : schema.model().patterns()) {
            for (Step step : pattern.allSteps()) {
                if (step instanceof Step.Query query
                        && !catalog.queriedBy(query).isEmpty()) {
                    all.add(new Demand(shapes.smallest(query), pattern.name(), Place.of(pattern)));
                }
            }
        }
        for (Link link : schema.links().all()) {
            PathTemplate holder = link.holder().path();
            if (link instanceof Link.Feed feed
                    && !catalog.queriedBy(feed.fanOut().audience()).isEmpty()) {
                all.add(new Demand(
                        shapes.smallest(feed.fanOut().audience()),
                        "the trigger that fills " + holder.collectionId(),
                        Place.of(holder)));
            } else if (link instanceof Link.Copy copy && copy.isSynced()) {
                holdersOf(copy)
                        .ifPresent(query -> all.add(new Demand(
                                shapes.smallest(query),
                                "the trigger that syncs copies in " + holder.collectionId(),
                                Place.of(holder, copy.field()))));
            }
        }
        return Lists.filter(all, demand -> QueryValidity.refusal(demand.shape).isEmpty());
    }

    /** The query for the documents that hold a copy of one source; empty where a wildcard leads to it. */
    public static Optional<Step.Query> holdersOf(Link.Copy copy) {
        PathTemplate holder = copy.holder().path();
        return copy.copyOf()
                .via()
                .field()
                .flatMap(via -> copy.holder()
                        .field(via)
                        .map(field -> Step.Query.of(PathTemplate.parse(holder.collectionId()))
                                .withScope(holder.depth() == 1 ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP)
                                .withWhere(List.of(new Clause.Compare(
                                        via,
                                        field.type() == FieldType.ARRAY ? Operator.ARRAY_CONTAINS : Operator.EQUAL,
                                        new Value.Parameter("source"))))));
    }
}
