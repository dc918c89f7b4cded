package dev.firedraft.live.deploy;

import dev.firedraft.live.api.Ruleset;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What became of each change of a plan.
 *
 * @param failure why it stopped, in whole sentences; empty where it came to the end of the plan
 */
public record Outcome(List<Step> steps, String failure) {
    public record Step(PlanStep change, Status status) {
        public String describe() {
            return status.words + ": " + change.describe();
        }
    }

    public enum Status {
        APPLIED("Done"),
        /** Somebody else was first, or an attempt whose answer was lost. */
        ALREADY_SO("Already so"),
        /** It was sent, and no answer said what became of it. */
        UNKNOWN("May have been applied"),
        NOT_APPLIED("Not applied");

        private final String words;

        Status(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }

        public boolean isDone() {
            return this == APPLIED || this == ALREADY_SO;
        }
    }

    public boolean finished() {
        return failure.isEmpty();
    }

    /** False too where it came to the end, but left out the changes that wait for builds. */
    public boolean complete() {
        return finished() && Lists.all(steps, step -> step.status().isDone());
    }

    /** The ruleset that was in force before, if it was or may have been replaced. */
    public Optional<String> replacedRuleset() {
        return steps.stream()
                .filter(step -> step.status() != Status.NOT_APPLIED)
                .flatMap(step -> step.change() instanceof PlanStep.Rules rules
                        ? Stream.ofNullable(rules.live())
                        : Stream.empty())
                .map(Ruleset::id)
                .findFirst();
    }

    /** {@code 2 of 5 changes were applied.} */
    public String summary() {
        long done = steps.stream().filter(step -> step.status().isDone()).count();
        boolean doubt = Lists.any(steps, step -> step.status() == Status.UNKNOWN);
        return "Applied " + done + " of " + Figures.count((double) steps.size(), "change")
                + (doubt ? ", and perhaps one more." : ".");
    }
}
