package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FanOut;
import dev.firedraft.support.Words;
import java.util.Set;

/**
 * A server function that the design obliges the team to write.
 *
 * @param source the collection whose changes set it off
 * @param target the collection that it writes
 * @param job what it does: {@code keep likeCount in posts}
 */
public record Trigger(
        PathTemplate source, PathTemplate target, Set<FanOut.Event> events, String job, Extent runsPerDay) {
    public static final String DELIVERY_NOTE =
            "An event can be delivered twice, or out of order, so each trigger must be safe to run again.";

    Trigger running(Extent perDay) {
        return new Trigger(source, target, events, job, perDay);
    }

    /** {@code On create, delete of posts/{postId}/likes/{userId}: keep likeCount in posts}. */
    public String describe() {
        return "On " + events.stream().sorted().map(Words::of).collect(joining(", ")) + " of " + source + ": " + job;
    }
}
