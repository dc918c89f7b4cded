package dev.firedraft.verify.result;

import dev.firedraft.support.Lists;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A report as a table, as JSON and as JUnit XML. */
public final class ReportOutput {
    private ReportOutput() {}

    /** The patterns and whatever did not pass, or with {@code everything} each check. */
    public static String text(Report report, boolean everything) {
        TextTable patterns =
                new TextTable("<<<<<", "Pattern", "Result", "Measured", "Predicted", "Of which triggers, acted out");
        TextTable others = new TextTable("<>>>>", "Checked", "Passed", "Failed", "Not enforced", "Not checked");
        Map<String, List<TestResult>> groups = new LinkedHashMap<>();
        for (TestResult check : report.checks()) {
            TestResult.Figures figures = check.figures();
            if (check.kind() != TestResult.Kind.PATTERN) {
                groups.computeIfAbsent(groupOf(check), name -> new ArrayList<>())
                        .add(check);
            } else if (figures == null) {
                patterns.add(check.subject(), check.outcome().words(), "", "", "");
            } else {
                Counts actedOut = figures.actedOut();
                patterns.add(
                        check.subject(),
                        check.outcome().words(),
                        figures.measured().brief(),
                        figures.predicted().brief(),
                        actedOut.equals(Counts.NONE) ? "" : actedOut.brief());
            }
        }
        groups.forEach((name, checks) -> others.add(
                name,
                count(checks, Outcome.PASSED),
                count(checks, Outcome.FAILED),
                count(checks, Outcome.NOT_ENFORCED),
                count(checks, Outcome.NOT_CHECKED)));
        String lines = report.checks().stream()
                .filter(check -> everything || check.outcome() != Outcome.PASSED)
                .sorted(Comparator.comparing(TestResult::outcome).reversed())
                .map(check -> check.outcome().words() + ": " + check.describe() + "\n")
                .collect(Collectors.joining());
        String summary = report.model() + ": " + report.summary() + ".\n"
                + (report.verdict().words() + ". " + report.unchecked()).strip() + "\n";
        return Stream.of(patterns.text(), others.text(), lines, summary)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    public static Json json(Report report) {
        Function<Outcome, Json> count = outcome -> Json.of(report.with(outcome).size());
        return Json.object()
                .put("model", report.model())
                .put("passed", Json.of(report.passed()))
                .put("verdict", Words.of(report.verdict()))
                .putText("unchecked", report.unchecked())
                .put("documents", Json.of(report.documents()))
                .put("summary", Json.object(List.of(Outcome.values()), Words::of, count))
                .put("checks", Json.array(report.checks(), ReportOutput::json))
                .build();
    }

    /** What is not enforced or not checked never counts as a pass: it is skipped, or for a pattern an error. */
    public static String junit(Report report) {
        int failed = report.with(Outcome.FAILED).size();
        int errors =
                Lists.filter(report.checks(), TestResult::isUncheckedPattern).size();
        int tests = report.checks().size();
        int skipped = tests - failed - errors - report.with(Outcome.PASSED).size();
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=" + attribute(report.model()) + " tests=\""
                + tests + "\" failures=\"" + failed + "\" errors=\"" + errors + "\" skipped=\"" + skipped + "\">\n"
                + Lists.join(report.checks(), ReportOutput::testCase, "") + "</testsuite>\n";
    }

    private static String testCase(TestResult check) {
        String name = switch (check.kind()) {
            case PATTERN, INDEX -> check.subject() + ": " + check.title();
            case REFUSED -> "Must be refused: " + check.title();
            case SEED, RULES, ALLOWED -> check.title();
        };
        String body = switch (check.outcome()) {
            case FAILED -> "<failure message=" + attribute(check.detail()) + "/>";
            case NOT_ENFORCED, NOT_CHECKED ->
                (check.isUncheckedPattern() ? "<error" : "<skipped") + " message="
                        + attribute(check.outcome().words() + ": " + check.detail()) + "/>";
            case PASSED -> "";
        };
        TestResult.Figures figures = check.figures();
        if (figures != null) {
            body += "<system-out>Measured " + figures.measured().brief() + ", predicted "
                    + figures.predicted().brief() + "</system-out>";
        }
        return "  <testcase classname=" + attribute(groupOf(check)) + " name=" + attribute(name)
                + (body.isEmpty() ? "/>\n" : ">" + body + "</testcase>\n");
    }

    private static Json json(TestResult check) {
        Json.Members members = Json.object()
                .put("kind", Words.of(check.kind()))
                .put("outcome", Words.of(check.outcome()))
                .putPresent("pattern", check.place().pattern(), Json::of)
                .putText("collection", check.kind() == TestResult.Kind.PATTERN ? "" : check.subject())
                .putPresent("field", check.place().field(), field -> Json.of(field.toString()))
                .put("title", check.title())
                .putText("detail", check.detail());
        TestResult.Figures figures = check.figures();
        if (figures != null) {
            members = members.put("measured", json(figures.measured()))
                    .put("predicted", json(figures.predicted()))
                    .put("actedOut", json(figures.actedOut()));
        }
        return members.build();
    }

    private static Json json(Counts counts) {
        return Json.object()
                .put("reads", Json.of(counts.reads()))
                .put("writes", Json.of(counts.writes()))
                .put("deletes", Json.of(counts.deletes()))
                .build();
    }

    private static String groupOf(TestResult check) {
        return switch (check.kind()) {
            case SEED -> "Sample data";
            case RULES -> "Rules file";
            case PATTERN -> "Access patterns";
            case INDEX -> "Indexes";
            case ALLOWED, REFUSED -> check.subject();
        };
    }

    private static String count(List<TestResult> checks, Outcome outcome) {
        return Integer.toString(Collections.frequency(Lists.map(checks, TestResult::outcome), outcome));
    }

    private static String attribute(String text) {
        return '"' + StringEscapeUtils.escapeXml10(text) + '"';
    }
}
