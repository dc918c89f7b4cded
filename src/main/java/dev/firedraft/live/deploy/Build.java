package dev.firedraft.live.deploy;

import dev.firedraft.live.api.BuildState;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * An index, or a field's indexes and TTL policy, that Firestore is or was building.
 *
 * @param estimated documents in all; 0 where Firestore has not said
 * @param error Firestore's reason for a failure, where it gives one
 */
public record Build(String name, BuildState state, long completed, long estimated, String error) {
    /** A line for each that failed; empty where none did. */
    public static String failures(List<Build> builds) {
        List<Build> failed = Lists.filter(builds, build -> build.state == BuildState.FAILED);
        return Lists.join(failed, build -> build.name + " " + build.progress() + "\n", "");
    }

    /** The builds of a second wait, behind those that an earlier one saw to their end. */
    public static List<Build> after(List<Build> earlier, List<Build> now) {
        return Lists.concat(Lists.filter(earlier, old -> Lists.none(now, build -> build.name.equals(old.name))), now);
    }

    /** From 0 to 1. The total is an estimate, which the work can pass. */
    public OptionalDouble fraction() {
        return estimated > 0 ? OptionalDouble.of(Math.min(1, (double) completed / estimated)) : OptionalDouble.empty();
    }

    /** {@code building, 1,200 of about 4,800 documents}. */
    public String progress() {
        return switch (state) {
            case READY -> "ready";
            case FAILED -> error.isEmpty() ? "failed" : "failed: " + error;
            case BUILDING ->
                estimated > 0
                        ? String.format(Locale.ROOT, "building, %,d of about %,d documents", completed, estimated)
                        : "building";
        };
    }
}
