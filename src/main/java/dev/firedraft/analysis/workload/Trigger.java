package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FanOut;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.support.Words;
import java.util.Optional;
import java.util.Set;

/**
 * A server function that the design needs.
 *
 * @param source the collection whose changes set it off
 * @param target the collection that it writes
 * @param job what it does: {@code keep likeCount in posts}
 */
public record Trigger(
        PathTemplate source, PathTemplate target, Set<FanOut.Event> events, String job, Extent runsPerDay) {
    public static final String DELIVERY_NOTE =
            "An event can be delivered twice, or out of order. The figures include what the generated triggers do to stay right.";

    /** The one that makes a derived write, with no runs yet; empty where the client makes it. */
    static Optional<Trigger> of(DerivedWrite write) {
        return write.events()
                .map(events ->
                        new Trigger(write.source().path(), write.holder().path(), events, write.job(), Extent.ZERO));
    }

    static Trigger of(Cascade cascade) {
        return new Trigger(
                cascade.source().path(),
                cascade.paths().get(0),
                Set.of(FanOut.Event.DELETE),
                cascade.job(),
                Extent.ZERO);
    }

    /** One invocation. */
    Charge run(Charge.Cause cause) {
        return Meter.NONE
                .with(Metric.INVOCATIONS, Extent.ONE)
                .charge(cause, target, "the trigger to " + job)
                .withTrigger(this);
    }

    Trigger running(Extent perDay) {
        return new Trigger(source, target, events, job, perDay);
    }

    /** {@code On create, delete of posts/{postId}/likes/{userId}: keep likeCount in posts}. */
    public String describe() {
        return "On " + events.stream().sorted().map(Words::of).collect(joining(", ")) + " of " + source + ": " + job;
    }
}
