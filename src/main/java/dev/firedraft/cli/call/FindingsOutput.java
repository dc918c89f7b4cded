package dev.firedraft.cli.call;

import static java.util.stream.Collectors.joining;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Place;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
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
        return review.findings().stream().map(finding -> text(finding) + "\n").collect(joining())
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
        return Json.object()
                .put(
                        "findings",
                        Json.array(review.findings(), finding -> json(finding).build()))
                .put(
                        "waived",
                        Json.array(
                                review.waived(),
                                waived -> json(waived.finding())
                                        .put("reason", waived.waiver().reason())
                                        .build()))
                .put(
                        "otherScenarios",
                        Json.array(
                                others,
                                other -> Json.object()
                                        .put("scenario", other.scenario())
                                        .put(
                                                "findings",
                                                Json.array(
                                                        other.findings(),
                                                        finding -> json(finding).build()))
                                        .build()))
                .build();
    }

    public static Json.Members json(Finding finding) {
        Place place = finding.place();
        return Json.object()
                .put("rule", finding.rule())
                .put("severity", Words.of(finding.severity()))
                .putPresent("collection", place.collection(), path -> Json.of(path.toString()))
                .putPresent("field", place.field(), path -> Json.of(path.toString()))
                .putPresent("pattern", place.pattern(), Json::of)
                .put("message", finding.message());
    }
}
