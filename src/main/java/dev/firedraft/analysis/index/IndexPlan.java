package dev.firedraft.analysis.index;

import static java.util.stream.Collectors.joining;

import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;

/**
 * The entries of a model's index file, each with those who need it. It is the same in every scenario.
 *
 * @param edition the model's
 */
public record IndexPlan(
        Edition edition,
        List<Composite> composites,
        List<Setting> settings,
        List<Demand> demands,
        List<Finding> findings) {
    /** A composite or vector index, and whether it is one of those kept by hand. */
    public record Composite(CompositeIndex index, List<String> neededBy, boolean kept) {
        public String reason() {
            if (neededBy.isEmpty()) {
                return "Kept by hand; no pattern needs it";
            }
            return (kept ? "Kept by hand; serves " : "Needed by ") + String.join(", ", neededBy);
        }
    }

    /** A field override, and who needs the group-scope indexes in it. */
    public record Setting(FieldOverride override, List<String> neededBy, boolean kept) {
        public String reason() {
            return Stream.of(
                            kept ? "Kept by hand" : "",
                            Boolean.TRUE.equals(override.ttl()) ? "Documents expire at this time" : "",
                            override.indexes().isEmpty() ? "Not indexed" : "",
                            neededBy.isEmpty() ? "" : "Queried across the group by " + String.join(", ", neededBy))
                    .filter(part -> !part.isEmpty())
                    .collect(joining(". "));
        }

        /** {@code comments.authorId}. */
        public String name() {
            return override.collectionGroup() + "." + override.field();
        }
    }

    /** What is exported. */
    public IndexSet file() {
        return file(edition);
    }

    /** The same design on either edition. Enterprise has no single-field indexes to override, only TTL policies. */
    public IndexSet file(Edition on) {
        List<CompositeIndex> all = Lists.map(composites, Composite::index);
        List<CompositeIndex> indexes =
                Lists.filter(all, index -> on == edition || index.refusal(on).isEmpty());
        return new IndexSet(indexes, Lists.map(settings(on), Setting::override));
    }

    /** The indexes without which the Enterprise edition would answer a query by reading every document. */
    public List<CompositeIndex> missingOnEnterprise() {
        IndexCoverage coverage = new IndexCoverage(file(Edition.ENTERPRISE), Edition.ENTERPRISE);
        return Lists.distinct(Lists.flatMap(
                demands, demand -> coverage.missing(demand.shape()).indexes()));
    }

    public List<Setting> settings(Edition on) {
        if (on == Edition.STANDARD) {
            return settings;
        }
        return settings.stream()
                .filter(setting -> setting.override().ttl() != null)
                .map(setting -> new Setting(setting.override().withIndexes(List.of()), List.of(), setting.kept()))
                .toList();
    }
}
