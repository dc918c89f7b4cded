package dev.firedraft.sample;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Geohash;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Near;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps each geohash in step with the geopoint beside it, and puts the documents that {@code near} searches in and round one circle. */
final class Geohashes {
    /** Lisbon. */
    private static final Datum.Point CENTRE = new Datum.Point(38.72, -9.14);

    private static final double DEGREES_A_KM = 0.009;
    private static final double WIDEST_DEGREES = 45;
    private static final int STEPS = 100_000;

    private final Values values;
    private final Map<Place, Double> radii = new HashMap<>();

    Geohashes(DocumentSchema schema) {
        values = schema.values();
        for (Step.Query query :
                Lists.ofType(Lists.flatMap(schema.model().patterns(), AccessPattern::allSteps), Step.Query.class)) {
            Near near = query.near();
            if (near != null) {
                schema.catalog()
                        .queriedBy(query)
                        .forEach(read -> radii.merge(
                                Place.of(read.path(), near.field()),
                                values.of(near.km()).orElse(1),
                                Math::max));
            }
        }
    }

    Document placed(CollectionDef collection, Document draft, RandomValues random) {
        Document document = draft;
        for (PlacedField hash : PlacedField.matching(
                collection,
                field -> field.type() == FieldType.STRING
                        && field.allowed().isEmpty()
                        && field.constraint(Constraint.Matches.class).isEmpty())) {
            Double km = radii.get(Place.of(collection.path(), hash.path()));
            if (draft.hasValue(hash.path())
                    && (km != null || hash.field().constraints().contains(Format.GEOHASH))) {
                Optional<FieldPath> beside = pointOf(collection, hash).filter(draft::hasValue);
                Datum point = km == null
                        ? beside.flatMap(document::get).orElse(null)
                        : new Datum.Point(near(CENTRE.latitude(), km, random), near(CENTRE.longitude(), km, random));
                if (point instanceof Datum.Point at) {
                    int length = (int) values.of(hash.field().size(), Extent.exactly(Defaults.GEOHASH_BYTES))
                            .atLeast(1)
                            .atMost(Geohash.MOST_CHARACTERS)
                            .typical();
                    document = (beside.isPresent() ? document.with(beside.get(), at) : document)
                            .with(hash.path(), new Datum.Text(Geohash.of(at, length)));
                }
            }
        }
        return document;
    }

    /** Up to two radii either way, so that some are too far from others. */
    private static double near(double degrees, double km, RandomValues random) {
        return Math.rint((degrees
                                + Math.min(WIDEST_DEGREES, 2 * km * DEGREES_A_KM)
                                        * (2.0 * random.below(STEPS) / STEPS - 1))
                        * 1e6)
                / 1e6;
    }

    /** The only geopoint beside a geohash, or the one that it is named after. */
    private static Optional<FieldPath> pointOf(CollectionDef collection, PlacedField hash) {
        List<FieldPath> points = Lists.filter(
                Lists.map(
                        PlacedField.matching(collection, field -> field.type() == FieldType.GEOPOINT),
                        PlacedField::path),
                point -> point.parent().equals(hash.path().parent()));
        return Lists.first(
                points, point -> points.size() == 1 || hash.path().last().startsWith(point.last()));
    }
}
