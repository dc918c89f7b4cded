package dev.firedraft.verify.pattern;

import dev.firedraft.amount.Values;
import dev.firedraft.firestore.document.Circle;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Geohash;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** A search by geohash round one document: the queries that an app sends, and the results that it keeps. */
record NearQueries(Near near, Circle circle) {
    static Optional<NearQueries> round(Document example, Step.Query query, Values values) {
        return Optional.ofNullable(query.near())
                .map(near -> new NearQueries(
                        near,
                        new Circle(
                                placeOf(example, near).orElse(new Datum.Point(0, 0)),
                                values.of(near.km()).orElse(1))));
    }

    /** One for each range. */
    List<Search> of(Search search) {
        Search ordered = search.orderBy().isEmpty()
                ? search.withOrderBy(List.of(new Order(near.field(), Direction.ASC)))
                : search;
        return Lists.map(
                circle.ranges(),
                range -> ordered.withWhere(Lists.concat(
                        search.where(),
                        List.of(
                                new Criterion.Compare(
                                        near.field(), Operator.GREATER_OR_EQUAL, new Datum.Text(range.start())),
                                new Criterion.Compare(
                                        near.field(), Operator.LESS_OR_EQUAL, new Datum.Text(range.end()))))));
    }

    List<Document> kept(List<Document> found) {
        return Lists.filter(
                found,
                document -> placeOf(document, near).filter(circle::contains).isPresent());
    }

    private static Optional<Datum.Point> placeOf(Document document, Near near) {
        return document.get(near.field()).flatMap(Geohash::centreOf);
    }
}
