package dev.firedraft.verify.result;

import dev.firedraft.support.Lists;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
                patterns.add(
                        check.subject(),
                        check.outcome().words(),
                        figures.measured().brief(),
                        figures.predicted().brief(),
                        figures.actedOut().equals(Counts.NONE)
                                ? ""
                                : figures.actedOut().brief());
            }
        }
        groups.forEach((name, checks) -> others.add(
                name,
                count(checks, TestResult.Outcome.PASSED),
                count(checks, TestResult.Outcome.FAILED),
                count(checks, TestResult.Outcome.NOT_ENFORCED),
                count(checks, TestResult.Outcome.NOT_CHECKED)));
        String lines = report.checks().stream()
                .filter(check -> everything || check.outcome() != TestResult.Outcome.PASSED)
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
        return Json.object()
                .put("model", report.model())
                .put("passed", Json.of(report.passed()))
                .put("verdict", Words.of(report.verdict()))
                .putText("unchecked", report.unchecked())
                .put("documents", Json.of(report.documents()))
                .put(
                        "summary",
                        Json.object(
                                List.of(TestResult.Outcome.values()),
                                Words::of,
                                outcome -> Json.of(report.with(outcome).size())))
                .put("checks", Json.array(report.checks(), ReportOutput::json))
                .build();
    }

    /** What is not enforced or not checked never counts as a pass: it is skipped, or for a pattern an error. */
    public static String junit(Report report) {
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        int failed = report.with(TestResult.Outcome.FAILED).size();
        int errors =
                Lists.filter(report.checks(), TestResult::isUncheckedPattern).size();
        int skipped = report.checks().size()
                - failed
                - errors
                - report.with(TestResult.Outcome.PASSED).size();
        xml.append("<testsuite name=" + attribute(report.model()) + " tests=\""
                + report.checks().size() + "\" failures=\"" + failed + "\" errors=\"" + errors + "\" skipped=\""
                + skipped
                + "\">\n");
        for (TestResult check : report.checks()) {
            String name = check.kind() == TestResult.Kind.PATTERN || check.kind() == TestResult.Kind.INDEX
                    ? check.subject() + ": " + check.title()
                    : (check.kind() == TestResult.Kind.REFUSED ? "Must be refused: " : "") + check.title();
            TestResult.Figures figures = check.figures();
            String body = switch (check.outcome()) {
                        case FAILED -> "<failure message=" + attribute(check.detail()) + "/>";
                        case NOT_ENFORCED, NOT_CHECKED ->
                            (check.isUncheckedPattern() ? "<error" : "<skipped") + " message="
                                    + attribute(check.outcome().words() + ": " + check.detail()) + "/>";
                        case PASSED -> "";
                    }
                    + (figures == null
                            ? ""
                            : "<system-out>Measured " + figures.measured().brief() + ", predicted "
                                    + figures.predicted().brief() + "</system-out>");
            xml.append("  <testcase classname=" + attribute(groupOf(check)) + " name=" + attribute(name)
                    + (body.isEmpty() ? "/>\n" : ">" + body + "</testcase>\n"));
        }
        return xml.append("</testsuite>\n").toString();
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
        return (figures == null
                        ? members
                        : members.put("measured", json(figures.measured()))
                                .put("predicted", json(figures.predicted()))
                                .put("actedOut", json(figures.actedOut())))
                .build();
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

    private static String count(List<TestResult> checks, TestResult.Outcome outcome) {
        return Long.toString(
                checks.stream().filter(check -> check.outcome() == outcome).count());
    }

    private static String attribute(String text) {
        return '"' + StringEscapeUtils.escapeXml10(text) + '"';
    }
}
