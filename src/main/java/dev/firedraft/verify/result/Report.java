package dev.firedraft.verify.result;

import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.result.TestResult.Kind;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A finished verification. */
public record Report(String model, int documents, List<TestResult> checks) {
    /** From the worst. */
    public enum Verdict {
        FAILED("Failed"),
        /** Nothing failed, but a pattern did not run as the model describes it. */
        INCOMPLETE("Incomplete"),
        /** Every pattern passed, and some other check has no answer. */
        PARTLY_CHECKED("Partly checked"),
        VERIFIED("Verified");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public List<TestResult> with(Outcome outcome) {
        return Lists.filter(checks, check -> check.outcome() == outcome);
    }

    public Verdict verdict() {
        if (!with(Outcome.FAILED).isEmpty()) {
            return Verdict.FAILED;
        }
        if (Lists.any(checks, TestResult::isUncheckedPattern)) {
            return Verdict.INCOMPLETE;
        }
        return with(Outcome.NOT_CHECKED).isEmpty() ? Verdict.VERIFIED : Verdict.PARTLY_CHECKED;
    }

    /** Whether nothing failed and every pattern passed. */
    public boolean passed() {
        return verdict().compareTo(Verdict.INCOMPLETE) > 0;
    }

    /** {@code 2 failed, 3 not enforced, 310 passed}. */
    public String summary() {
        return Stream.of(Outcome.values())
                .filter(outcome -> !with(outcome).isEmpty())
                .map(outcome -> with(outcome).size() + " " + outcome.words())
                .collect(Collectors.joining(", "));
    }

    /** What went unchecked, as sentences; empty where nothing did. */
    public String unchecked() {
        List<String> sentences = new ArrayList<>();
        if (count(Kind.RULES, Outcome.FAILED) > 0) {
            sentences.add("The rules do not compile, so nothing else was checked.");
        }
        List<TestResult> patterns = Lists.filter(checks, TestResult::isUncheckedPattern);
        if (!patterns.isEmpty()) {
            sentences.add(Figures.count((double) patterns.size(), "pattern") + " could not be checked in full, and "
                    + (patterns.size() == 1 ? "has" : "have") + " not passed: "
                    + Lists.join(patterns, check -> "“" + check.subject() + "”", ", ") + ".");
        }
        List<String> others = new ArrayList<>();
        name(others, "request to the rules", "requests to the rules", Kind.ALLOWED, Kind.REFUSED);
        name(others, "index check", "index checks", Kind.INDEX);
        name(others, "part of the sample data", "parts of the sample data", Kind.SEED);
        if (!others.isEmpty()) {
            sentences.add("Verify has no verdict on " + String.join(" and ", others) + ".");
        }
        return String.join(" ", sentences);
    }

    private void name(List<String> phrases, String one, String several, Kind... kinds) {
        long count = Stream.of(kinds)
                .mapToLong(kind -> count(kind, Outcome.NOT_CHECKED))
                .sum();
        if (count > 0) {
            phrases.add(count + " " + (count == 1 ? one : several));
        }
    }

    private long count(Kind kind, Outcome outcome) {
        return with(outcome).stream().filter(check -> check.kind() == kind).count();
    }
}
