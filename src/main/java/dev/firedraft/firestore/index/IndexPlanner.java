package dev.firedraft.firestore.index;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * The indexes that a query needs; docs/indexes.md gives the rules. The lengths of lists and the limits play no part,
 * so an invalid query still gets its indexes, less any that production would refuse.
 */
public final class IndexPlanner {
    private IndexPlanner() {}

    /** For the Standard edition. */
    public static IndexNeeds needs(QueryShape shape) {
        List<Scan> scans = Scan.of(shape);
        return new IndexNeeds(
                composites(Lists.filter(scans, scan -> scan.singleFields().isEmpty()), Edition.STANDARD),
                Lists.distinct(Lists.flatMap(scans, scan -> scan.singleFields().orElse(List.of()))));
    }

    /**
     * For the Enterprise edition, which has no automatic indexes: one index for each OR branch, even of one field. It
     * is empty where the query uses no field but the document id.
     */
    public static List<CompositeIndex> exact(QueryShape shape) {
        return composites(Lists.map(Scan.of(shape), Scan::withoutId), Edition.ENTERPRISE);
    }

    static List<CompositeIndex> composites(List<Scan> scans, Edition edition) {
        return Lists.filter(
                Lists.distinct(Lists.map(scans, Scan::composite)),
                index -> index.refusal(edition).isEmpty());
    }
}
