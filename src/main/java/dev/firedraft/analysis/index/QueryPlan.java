package dev.firedraft.analysis.index;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.query.QueryShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How Firestore takes one query.
 *
 * @param refusal why Firestore would refuse it; null when it is valid
 * @param indexes the composite indexes that serve it; empty when single-field ones are enough
 * @param enterpriseIndexes those that serve it on the Enterprise edition
 * @param scansOnEnterprise whether no declared index serves it, so that the Enterprise edition reads every document
 * @param chunks the queries that one run takes: more than one where it cuts its lists, or searches near a point
 */
public record QueryPlan(
        QueryShape shape,
        @Nullable String refusal,
        List<CompositeIndex> indexes,
        List<CompositeIndex> enterpriseIndexes,
        boolean scansOnEnterprise,
        Extent chunks) {}
