package dev.firedraft.cli.call;

import static dev.firedraft.support.json.Json.object;
import static java.util.stream.Collectors.joining;

import dev.firedraft.export.estimate.EstimateJson;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.util.List;
import java.util.stream.Stream;

/** Findings as text and as JSON. */
public final class FindingsOutput {
    private FindingsOutput() {}

    public static String text(Finding finding) {
        return headline(finding) + "\n" + finding.detail().indent(2).stripTrailing();
    }

    public static String text(Review review, List<ScenarioFindings> others) {
        String counts = Stream.of(Severity.values())
                .map(severity -> Figures.count((double) review.count(severity), Words.of(severity)))
                .collect(joining(", "));
        return Lists.join(review.findings(), finding -> text(finding) + "\n", "")
                + (review.findings().isEmpty() ? "No findings" : counts)
                + (others.isEmpty()
                        ? ""
                        : " in " + ScenarioFindings.describe(review.analysis().scenario()))
                + (review.waived().isEmpty() ? "." : "; " + review.waived().size() + " waived.")
                + Lists.join(others, FindingsOutput::text, "");
    }

    private static String text(ScenarioFindings other) {
        return "\n\nIn " + ScenarioFindings.describe(other.scenario()) + ", "
                + Figures.count(other.findings().size(), "more finding")
                + (other.scenario().isEmpty() ? " (check without --scenario" : " (check with --scenario")
                + " for the details):\n"
                + Lists.join(other.findings(), finding -> "  " + headline(finding), "\n");
    }

    private static String headline(Finding finding) {
        String place = finding.place().describe();
        return Words.of(finding.severity()) + " [" + finding.rule() + "] " + (place.isEmpty() ? "" : place + ": ")
                + finding.title();
    }

    public static Json json(Review review, List<ScenarioFindings> others) {
        return object().putObjects("findings", review.findings(), FindingsOutput::json)
                .putObjects("waived", review.waived(), FindingsOutput::waived)
                .putObjects("otherScenarios", others, FindingsOutput::scenario)
                .build();
    }

    private static Members waived(Review.Waived waived) {
        return json(waived.finding()).put("reason", waived.waiver().reason());
    }

    private static Members scenario(ScenarioFindings other) {
        return object().put("scenario", other.scenario())
                .putObjects("findings", other.findings(), FindingsOutput::json);
    }

    public static Members json(Finding finding) {
        Members json = object().put("rule", finding.rule()).put("severity", Words.of(finding.severity()));
        return EstimateJson.place(json, finding.place())
                .put("message", finding.message())
                .putUnless("line", finding.line(), 0, line -> Json.of((long) line));
    }
}
