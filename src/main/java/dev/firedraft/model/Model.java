package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One design: what a {@code .firedraft.json} file holds.
 *
 * @param schema the file's {@code $schema}, kept for the user's editor; empty when it has none
 * @param budget US dollars a month
 * @param keptIndexes indexes and overrides that are kept by hand, beside the derived ones
 */
@RecordBuilder
public record Model(
        String schema,
        String name,
        String description,
        Database database,
        List<Variable> variables,
        List<Scenario> scenarios,
        Assumptions assumptions,
        Map<Rate, Amount> prices,
        @Nullable Amount budget,
        List<Role> roles,
        List<CollectionDef> collections,
        List<WideMatch> matches,
        List<AccessPattern> patterns,
        IndexSet keptIndexes,
        String customRules,
        @Nullable KeptRules keptRules,
        List<Waiver> waivers,
        Layout layout)
        implements ModelBuilder.With {

    public static Model named(String name) {
        return new Model(
                "",
                name,
                "",
                Database.DEFAULT,
                List.of(),
                List.of(),
                Assumptions.DEFAULT,
                Map.of(),
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                IndexSet.EMPTY,
                "",
                null,
                List.of(),
                Layout.EMPTY);
    }

    public Optional<CollectionDef> collection(PathTemplate path) {
        return Lists.first(collections, collection -> collection.path().equals(path));
    }

    public Optional<AccessPattern> pattern(String patternName) {
        return Lists.first(patterns, pattern -> pattern.name().equals(patternName));
    }

    public Optional<Scenario> scenario(String scenarioName) {
        return Lists.first(scenarios, scenario -> scenario.name().equals(scenarioName));
    }

    /** The names of the access patterns that need real-time updates. */
    public List<String> listeningPatterns() {
        return Lists.map(
                Lists.filter(
                        patterns,
                        pattern -> Lists.any(
                                pattern.allSteps(), step -> step.listening().isPresent())),
                AccessPattern::name);
    }

    public Optional<Role> role(String roleName) {
        return Lists.first(roles, role -> role.name().equals(roleName));
    }

    /** Whether what no pattern does may be taken as not needed. */
    public boolean hasAllPatterns() {
        return !patterns.isEmpty() && assumptions.allPatterns();
    }
}
