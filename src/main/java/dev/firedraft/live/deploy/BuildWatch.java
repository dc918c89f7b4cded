package dev.firedraft.live.deploy;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.api.AdminApi;
import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.api.GroupField;
import dev.firedraft.live.api.LiveFields;
import dev.firedraft.live.api.LiveIndex;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Follows builds by the states that the database lists, so it also finds those that an earlier run started. */
final class BuildWatch {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    /** A listing may lag behind a change, so one look does not prove that something is gone. */
    private static final int LOOKS_FOR_THE_UNLISTED = 4;

    private final AdminApi admin;
    private final LiveEnvironment.Sleeper sleeper;

    enum Subjects {
        INDEXES,
        INDEXES_AND_TTL
    }

    BuildWatch(AdminApi admin, LiveEnvironment.Sleeper sleeper) {
        this.admin = admin;
        this.sleeper = sleeper;
    }

    boolean indexesAreReady(DeployPlan plan) throws LiveException, InterruptedException {
        return Lists.all(look(plan, Subjects.INDEXES), Sighting::isReady);
    }

    List<Build> follow(DeployPlan plan, Subjects subjects, Consumer<List<Build>> progress)
            throws LiveException, InterruptedException {
        Set<String> followed = new HashSet<>();
        for (int look = 1; ; look++) {
            List<Sighting> sightings = look(plan, subjects);
            sightings.stream().filter(seen -> !seen.isReady()).forEach(seen -> followed.add(seen.name()));
            List<AdminApi.Operation> operations =
                    Lists.all(sightings, Sighting::isReady) ? List.of() : admin.operations();
            boolean patient = look < LOOKS_FOR_THE_UNLISTED;
            List<Build> builds = sightings.stream()
                    .filter(seen -> followed.contains(seen.name()))
                    .map(seen -> build(seen, operations, patient))
                    .toList();
            progress.accept(builds);
            if (builds.stream().noneMatch(build -> build.state() == BuildState.BUILDING)) {
                return builds;
            }
            pause(look);
        }
    }

    /** A group takes a new TTL policy only once its old one is gone, and removing one takes a while. */
    void awaitTtlRemoval(GroupField next, Consumer<String> notes) throws LiveException, InterruptedException {
        for (int look = 1; isRemovingTtl(next.group()); look++) {
            if (look == 1) {
                notes.accept("Waiting until Firestore has removed the old TTL policy of " + next.group() + ".");
            }
            pause(look);
        }
    }

    private boolean isRemovingTtl(String group) throws LiveException, InterruptedException {
        return admin.operations().stream()
                .anyMatch(operation -> !operation.done()
                        && operation.removesTtl()
                        && operation.subject().startsWith(group + "/"));
    }

    private void pause(int look) throws InterruptedException {
        sleeper.sleep(Collections.min(List.of(FIRST_PAUSE.multipliedBy(look), LONGEST_PAUSE)));
    }

    private List<Sighting> look(DeployPlan plan, Subjects subjects) throws LiveException, InterruptedException {
        IndexSet needed = plan.needed();
        List<LiveIndex> indexes = needed.indexes().isEmpty() ? List.of() : admin.indexes();
        LiveFields fields = needed.overrides().isEmpty() ? new LiveFields(Map.of()) : admin.fields();
        return Lists.concat(
                Sighting.ofIndexes(needed, plan.edition(), indexes, fields),
                subjects == Subjects.INDEXES ? List.of() : Sighting.ofTtlPolicies(needed, fields));
    }

    private static Build build(Sighting seen, List<AdminApi.Operation> operations, boolean patient) {
        Optional<AdminApi.Operation> latest = operations.stream()
                .filter(operation -> operation.subject().equals(seen.subject()))
                .max(Comparator.comparing((AdminApi.Operation operation) -> !operation.done())
                        .thenComparing(AdminApi.Operation::started));
        Optional<AdminApi.Operation> running = latest.filter(operation -> !operation.done());
        BuildState state = requireNonNullElse(
                seen.state(), patient || running.isPresent() ? BuildState.BUILDING : BuildState.FAILED);
        return switch (state) {
            case READY -> new Build(seen.name(), state, 0, 0, "");
            case BUILDING ->
                new Build(
                        seen.name(),
                        state,
                        running.map(AdminApi.Operation::completed).orElse(0L),
                        running.map(AdminApi.Operation::estimated).orElse(0L),
                        "");
            case FAILED ->
                new Build(
                        seen.name(),
                        state,
                        0,
                        0,
                        latest.map(AdminApi.Operation::error)
                                .filter(error -> !error.isEmpty())
                                .orElse(seen.state() == null ? "Firestore does not list it." : ""));
        };
    }
}
