package dev.firedraft.analysis;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index or a field override, as every listing shows it.
 *
 * @param kind {@code composite}, {@code vector}, {@code exemption}, {@code TTL} or {@code override}
 * @param bytes of all its entries
 * @param kept the index, where it is one that is kept by hand
 */
public record IndexEntry(
        String group,
        String kind,
        String fields,
        String reason,
        List<String> neededBy,
        Extent bytes,
        @Nullable CompositeIndex kept) {
    public static List<IndexEntry> allOf(Analysis analysis) {
        IndexPlan plan = analysis.indexes();

        return Lists.concat(
                Lists.map(plan.composites(), composite -> of(composite, analysis)),
                Lists.map(plan.settings(plan.edition()), setting -> of(setting, analysis)));
    }

    private static IndexEntry of(IndexPlan.Composite composite, Analysis analysis) {
        CompositeIndex index = composite.index();
        String kind = (index.has(IndexMode.Vector.class) ? "vector" : "composite")
                + (index.scope() == QueryScope.COLLECTION_GROUP ? ", group" : "");
        String fields = Lists.join(index.fields(), IndexField::describe, ", ");
        Extent bytes = analysis.storage().of(index, analysis.edition()).bytes().mean();
        CompositeIndex kept = composite.kept() ? index : null;
        return new IndexEntry(
                index.collectionGroup(), kind, fields, composite.reason(), composite.neededBy(), bytes, kept);
    }

    private static IndexEntry of(IndexPlan.Setting setting, Analysis analysis) {
        FieldOverride override = setting.override();
        String field = override.field().toString();
        Extent bytes =
                analysis.storage().of(override, analysis.edition()).bytes().mean();
        return new IndexEntry(
                override.collectionGroup(), kind(override), field, setting.reason(), setting.neededBy(), bytes, null);
    }

    private static String kind(FieldOverride override) {
        if (Boolean.TRUE.equals(override.ttl())) {
            return "TTL";
        }
        return override.indexes().isEmpty() ? "exemption" : "override";
    }
}
