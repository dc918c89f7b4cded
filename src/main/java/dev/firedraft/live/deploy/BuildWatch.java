package dev.firedraft.live.deploy;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.api.AdminApi;
import dev.firedraft.live.api.BuildState;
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
record BuildWatch(AdminApi admin, LiveEnvironment.Sleeper sleeper) {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    /** A listing may lag behind a change, so one poll does not prove that something is gone. */
    private static final int POLLS_FOR_THE_UNLISTED = 4;

    enum Subjects {
        INDEXES,
        INDEXES_AND_TTL
    }

    boolean indexesAreReady(DeployPlan plan) throws LiveException, InterruptedException {
        return Lists.all(poll(plan, Subjects.INDEXES), BuildStatus::isReady);
    }

    List<Build> follow(DeployPlan plan, Subjects subjects, Consumer<List<Build>> progress)
            throws LiveException, InterruptedException {
        Set<String> followed = new HashSet<>();
        for (int poll = 1; ; poll++) {
            List<BuildStatus> statuses = poll(plan, subjects);
            statuses.stream().filter(status -> !status.isReady()).forEach(status -> followed.add(status.name()));
            List<AdminApi.Operation> operations =
                    Lists.all(statuses, BuildStatus::isReady) ? List.of() : admin.operations();
            boolean mayLag = poll < POLLS_FOR_THE_UNLISTED;
            List<Build> builds = statuses.stream()
                    .filter(status -> followed.contains(status.name()))
                    .map(status -> build(status, operations, mayLag))
                    .toList();
            progress.accept(builds);
            if (Lists.none(builds, build -> build.state() == BuildState.BUILDING)) {
                return builds;
            }
            pause(poll);
        }
    }

    /** A group takes a new TTL policy only once its old one is gone, and removing one takes a while. */
    void awaitTtlRemoval(GroupField next, Consumer<String> notes) throws LiveException, InterruptedException {
        for (int poll = 1; isRemovingTtl(next.group()); poll++) {
            if (poll == 1) {
                notes.accept("Waiting until Firestore has removed the old TTL policy of " + next.group() + ".");
            }
            pause(poll);
        }
    }

    private boolean isRemovingTtl(String group) throws LiveException, InterruptedException {
        return Lists.any(
                admin.operations(),
                operation -> !operation.done()
                        && operation.removesTtl()
                        && operation.subject().startsWith(group + "/"));
    }

    private void pause(int poll) throws InterruptedException {
        sleeper.sleep(Collections.min(List.of(FIRST_PAUSE.multipliedBy(poll), LONGEST_PAUSE)));
    }

    private List<BuildStatus> poll(DeployPlan plan, Subjects subjects) throws LiveException, InterruptedException {
        IndexSet needed = plan.needed();
        List<LiveIndex> indexes = needed.indexes().isEmpty() ? List.of() : admin.indexes();
        LiveFields fields = needed.overrides().isEmpty() ? new LiveFields(Map.of()) : admin.fields();
        return Lists.concat(
                BuildStatus.ofIndexes(needed, plan.edition(), indexes, fields),
                subjects == Subjects.INDEXES ? List.of() : BuildStatus.ofTtlPolicies(needed, fields));
    }

    private static Build build(BuildStatus status, List<AdminApi.Operation> operations, boolean mayLag) {
        Optional<AdminApi.Operation> latest = operations.stream()
                .filter(operation -> operation.subject().equals(status.subject()))
                .max(Comparator.comparing((AdminApi.Operation operation) -> !operation.done())
                        .thenComparing(AdminApi.Operation::started));
        Optional<AdminApi.Operation> running = latest.filter(operation -> !operation.done());
        BuildState state = requireNonNullElse(
                status.state(), mayLag || running.isPresent() ? BuildState.BUILDING : BuildState.FAILED);
        if (state == BuildState.BUILDING && running.isPresent()) {
            return new Build(
                    status.name(),
                    state,
                    running.get().completed(),
                    running.get().estimated(),
                    "");
        }
        String error = latest.map(AdminApi.Operation::error)
                .filter(text -> !text.isEmpty())
                .orElse(status.state() == null ? "Firestore does not list it." : "");
        return new Build(status.name(), state, 0, 0, state == BuildState.FAILED ? error : "");
    }
}
