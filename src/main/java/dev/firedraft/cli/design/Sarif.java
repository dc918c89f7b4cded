package dev.firedraft.cli.design;

import dev.firedraft.files.model.ModelPositions;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.review.FindingDocs;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Findings as SARIF 2.1.0, which code hosts show on the lines of the model file. */
final class Sarif {
    private Sarif() {}

    static Json of(Review review, List<ScenarioFindings> others, Path file, ModelPositions positions) {
        String uri = uri(file);
        List<Json> results = new ArrayList<>(Lists.map(
                review.findings(), finding -> result(finding, uri, positions).build()));
        review.waived()
                .forEach(waived -> results.add(result(waived.finding(), uri, positions)
                        .put(
                                "suppressions",
                                Json.array(Json.object()
                                        .put("kind", "inSource")
                                        .put("justification", waived.waiver().reason())
                                        .build()))
                        .build()));
        List<Finding> elsewhere = Lists.flatMap(others, Sarif::asNotes);
        elsewhere.forEach(finding -> results.add(result(finding, uri, positions).build()));
        List<FindingType> types = Stream.of(
                        review.findings(), Lists.map(review.waived(), Review.Waived::finding), elsewhere)
                .flatMap(List::stream)
                .map(Finding::type)
                .distinct()
                .sorted(Comparator.comparing(FindingType::id))
                .toList();
        Json driver = Json.object()
                .put("name", "Firedraft")
                .put(
                        "rules",
                        Json.array(
                                types,
                                type -> Json.object()
                                        .put("id", type.id())
                                        .put("shortDescription", text(type.summary()))
                                        .put(
                                                "defaultConfiguration",
                                                Json.object()
                                                        .put("level", Words.of(type.severity()))
                                                        .build())
                                        .put("help", text(FindingDocs.of(type)))
                                        .build()))
                .build();
        return Json.object()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0")
                .put(
                        "runs",
                        Json.array(Json.object()
                                .put("tool", Json.object().put("driver", driver).build())
                                .put("results", Json.array(results, result -> result))
                                .build()))
                .build();
    }

    /** Notes, since a code host fails a review on an error, and only the chosen scenario decides that. */
    private static List<Finding> asNotes(ScenarioFindings other) {
        return Lists.map(
                other.findings(),
                finding -> finding.type()
                        .at(
                                Severity.NOTE,
                                finding.place(),
                                "In " + ScenarioFindings.describe(other.scenario()) + " ("
                                        + Words.of(finding.severity()) + "): " + finding.title(),
                                finding.detail()));
    }

    private static Json.Members result(Finding finding, String uri, ModelPositions positions) {
        Json location = Json.object()
                .put("artifactLocation", Json.object().put("uri", uri).build())
                .put(
                        "region",
                        Json.object()
                                .put("startLine", Json.of(positions.line(finding.place())))
                                .build())
                .build();
        // In a SARIF message, square brackets make a link.
        return Json.object()
                .put("ruleId", finding.rule())
                .put("level", Words.of(finding.severity()))
                .put("message", text(finding.message().replaceAll("[\\[\\]\\\\]", "\\\\$0")))
                .put(
                        "locations",
                        Json.array(
                                Json.object().put("physicalLocation", location).build()));
    }

    private static Json text(String text) {
        return Json.object().put("text", text).build();
    }

    /** Relative to the working directory, which in CI is the repo, where the file is under it. */
    private static String uri(Path file) {
        return Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(file.toAbsolutePath().normalize().toUri())
                .toASCIIString();
    }
}
