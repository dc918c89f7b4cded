package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.model.FieldType;
import dev.firedraft.refactor.AskedQuery;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.UseGeohash;
import dev.firedraft.support.Lists;
import java.util.List;

/** A range on a geopoint, which looks like a box and is a band round the earth. */
public final class GeopointRange implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.flatMap(
                AskedQuery.allIn(analysis),
                asked -> Clause.comparisons(asked.query().where())
                        .filter(filter -> filter.operator().isBound())
                        .map(Clause.Compare::field)
                        .distinct()
                        .filter(field -> Lists.any(
                                asked.read(),
                                collection -> collection.has(field, point -> point.type() == FieldType.GEOPOINT)))
                        .map(field -> Advice.checked(usages, finding(asked, field), new UseGeohash(asked, field)))
                        .toList());
    }

    private static Finding finding(AskedQuery asked, FieldPath field) {
        return FindingType.GEOPOINT_RANGE.at(
                asked.placeOf(field),
                asked.who() + " bounds only the latitude of " + field,
                "Firestore orders geopoints by latitude, and by longitude only where latitudes are equal. So the range"
                        + " returns, and bills, " + asked.query().path().collectionId()
                        + " at any longitude, and a limit can fill up with them. Store a geohash beside the point and search it with"
                        + " near, which queries the ranges of geohashes that cover a circle (nine at most), and drop the"
                        + " results that are too far away.");
    }
}
