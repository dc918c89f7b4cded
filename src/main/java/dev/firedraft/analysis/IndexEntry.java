package dev.firedraft.analysis;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;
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
        Storage storage = analysis.storage();
        Stream<IndexEntry> composites = plan.composites().stream().map(composite -> {
            CompositeIndex index = composite.index();
            boolean vector = Lists.any(index.fields(), field -> field.mode() instanceof IndexMode.Vector);
            return new IndexEntry(
                    index.collectionGroup(),
                    (vector ? "vector" : "composite") + (index.scope() == QueryScope.COLLECTION_GROUP ? ", group" : ""),
                    Lists.join(index.fields(), IndexField::describe, ", "),
                    composite.reason(),
                    composite.neededBy(),
                    storage.of(index, plan.edition()).bytes().mean(),
                    composite.kept() ? index : null);
        });
        Stream<IndexEntry> overrides = plan.settings(plan.edition()).stream()
                .map(setting -> new IndexEntry(
                        setting.override().collectionGroup(),
                        kind(setting.override()),
                        setting.override().field().toString(),
                        setting.reason(),
                        setting.neededBy(),
                        storage.of(setting.override(), plan.edition()).bytes().mean(),
                        null));
        return Stream.concat(composites, overrides).toList();
    }

    private static String kind(FieldOverride override) {
        if (Boolean.TRUE.equals(override.ttl())) {
            return "TTL";
        }
        return override.indexes().isEmpty() ? "exemption" : "override";
    }
}
