package dev.firedraft.verify.result;

import dev.firedraft.model.Place;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of a verification.
 *
 * @param subject the pattern's name, or the path or id of a collection
 * @param detail whole sentences; empty where a pass needs no words
 * @param figures null for all but a pattern that ran to its end
 */
public record TestResult(
        Kind kind,
        Place place,
        String subject,
        String title,
        Outcome outcome,
        String detail,
        @Nullable Figures figures) {
    public enum Kind {
        SEED,
        RULES,
        PATTERN,
        INDEX,
        ALLOWED,
        REFUSED
    }

    /** From the one that most needs a look. */
    public enum Outcome {
        FAILED("failed"),
        /** The model forbids it, and rules cannot. */
        NOT_ENFORCED("not enforced"),
        /** It could not be tried, or the model does not say what should happen. */
        NOT_CHECKED("not checked"),
        PASSED("passed");

        private final String words;

        Outcome(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /**
     * One call of a pattern on the sample data.
     *
     * @param actedOut the part of {@code measured} that triggers would do
     */
    public record Figures(Counts measured, Counts predicted, Counts actedOut) {}

    public static TestResult of(Kind kind, Place place, String title, Outcome outcome, String detail) {
        Object subject = place.pattern() == null ? place.collection() : place.pattern();
        return new TestResult(kind, place, Objects.toString(subject, ""), title, outcome, detail, null);
    }

    public TestResult about(String other) {
        return new TestResult(kind, place, other, title, outcome, detail, figures);
    }

    public TestResult with(Figures counted) {
        return new TestResult(kind, place, subject, title, outcome, detail, counted);
    }

    /** Such a pattern keeps the whole run from passing. */
    public boolean isUncheckedPattern() {
        return kind == Kind.PATTERN && outcome == Outcome.NOT_CHECKED;
    }

    public String describe() {
        return (subject.isEmpty() ? "" : subject + ": ") + title + (detail.isEmpty() ? "" : ". " + detail);
    }
}
