package dev.firedraft.live.deploy;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.api.LiveFields;
import dev.firedraft.live.api.LiveIndex;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a live database is with something that a model needs.
 *
 * @param state null where the database does not list it
 */
record BuildStatus(String name, String subject, @Nullable BuildState state) {
    boolean isReady() {
        return state == BuildState.READY;
    }

    static List<BuildStatus> ofIndexes(IndexSet needed, Edition edition, List<LiveIndex> indexes, LiveFields fields) {
        List<BuildStatus> statuses = new ArrayList<>();
        Map<CompositeIndex, LiveIndex> live = IndexDifference.byMeaning(indexes, edition);
        for (CompositeIndex index : needed.indexes()) {
            String name = "Index " + index.describe();
            statuses.add(IndexDifference.match(live, index, edition)
                    .map(match -> new BuildStatus(name, match.subject(), match.state()))
                    .orElse(new BuildStatus(name, "", null)));
        }
        for (FieldOverride override : needed.overrides()) {
            GroupField field = GroupField.of(override);
            List<Optional<BuildState>> states = Lists.map(override.indexes(), single -> fields.state(field, single));
            if (!states.isEmpty()) {
                boolean listed = Lists.all(states, Optional::isPresent);
                BuildState worst = listed ? Collections.max(Lists.map(states, Optional::orElseThrow)) : null;
                statuses.add(new BuildStatus("Indexes of " + field, field.subject(), worst));
            }
        }
        return statuses;
    }

    static List<BuildStatus> ofTtlPolicies(IndexSet needed, LiveFields fields) {
        return needed.overrides().stream()
                .filter(FieldOverride::expires)
                .map(GroupField::of)
                .map(field -> new BuildStatus(
                        "TTL policy on " + field,
                        field.subject(),
                        fields.get(field).ttl()))
                .toList();
    }
}
