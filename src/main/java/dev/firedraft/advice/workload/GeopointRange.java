package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.AskedQuery;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.UseGeohash;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Clause;
import java.util.List;

/** A range on a geopoint, which looks like a box and is a band round the earth. */
final class GeopointRange implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Lists.flatMap(
                AskedQuery.allIn(analysis),
                asked -> Clause.comparisons(asked.query().where())
                        .filter(UseGeohash::isBound)
                        .map(Clause.Compare::field)
                        .distinct()
                        .filter(field ->
                                Lists.any(asked.read(), collection -> UseGeohash.isGeopoint(collection, field)))
                        .map(field ->
                                Offers.advice(survey, finding(asked, field), List.of(new UseGeohash(asked, field))))
                        .toList());
    }

    private static Finding finding(AskedQuery asked, FieldPath field) {
        return Finding.warning(
                "geopoint-range",
                asked.placeOf(field),
                asked.who() + " bounds only the latitude of " + field,
                "Firestore orders geopoints by latitude, and by longitude only where latitudes are equal. So the range"
                        + " returns, and bills, " + asked.query().path().collectionId()
                        + " at any longitude, and a limit can fill up with them. Store a geohash beside the point, query"
                        + " the ranges of geohashes that cover the area (four as a rule, nine at most), and drop the"
                        + " results that are too far away.");
    }
}
