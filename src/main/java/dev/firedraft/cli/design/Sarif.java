package dev.firedraft.cli.design;

import static dev.firedraft.support.json.Json.object;

import dev.firedraft.files.model.ModelPositions;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.KeptRules;
import dev.firedraft.review.FindingDocs;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Findings as SARIF 2.1.0, which code hosts show on the lines of the model file. */
final class Sarif {
    private Sarif() {}

    static Json of(Review review, List<ScenarioFindings> others, Path file, ModelPositions positions) {
        KeptRules kept = review.model().keptRules();
        Path rulesFile = kept == null ? null : kept.file();
        Function<Finding, Members> locate = finding -> finding.line() > 0 && rulesFile != null
                ? location(rulesFile, finding.line())
                : location(file, positions.line(finding.place()));
        List<Members> results = new ArrayList<>(Lists.map(review.findings(), found -> result(found, locate)));
        for (Review.Waived waived : review.waived()) {
            Members suppression = object().put("kind", "inSource")
                    .put("justification", waived.waiver().reason());
            results.add(result(waived.finding(), locate).put("suppressions", Json.array(suppression.build())));
        }
        List<Finding> elsewhere =
                Lists.flatMap(others, other -> Lists.map(other.findings(), found -> asNote(other, found)));
        elsewhere.forEach(finding -> results.add(result(finding, locate)));
        List<FindingType> types = Stream.of(
                        review.findings(), Lists.map(review.waived(), Review.Waived::finding), elsewhere)
                .flatMap(List::stream)
                .map(Finding::type)
                .distinct()
                .sorted(Comparator.comparing(FindingType::id))
                .toList();
        Members driver = object().put("name", "Firedraft").putObjects("rules", types, Sarif::rule);
        Members run =
                object().put("tool", object().put("driver", driver)).putObjects("results", results, result -> result);
        return object().put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0")
                .put("runs", Json.array(run.build()))
                .build();
    }

    private static Members rule(FindingType type) {
        return object().put("id", type.id())
                .put("shortDescription", text(type.summary()))
                .put("defaultConfiguration", object().put("level", Words.of(type.severity())))
                .put("help", text(FindingDocs.of(type)));
    }

    /** A note, since a code host fails a review on an error, and only the chosen scenario decides that. */
    private static Finding asNote(ScenarioFindings other, Finding finding) {
        String where =
                "In " + ScenarioFindings.describe(other.scenario()) + " (" + Words.of(finding.severity()) + "): ";
        return finding.type().at(Severity.NOTE, finding.place(), where + finding.title(), finding.detail());
    }

    private static Members location(Path file, int line) {
        return object().put("artifactLocation", object().put("uri", uri(file)))
                .put("region", object().put("startLine", line));
    }

    private static Members result(Finding finding, Function<Finding, Members> locate) {
        Members location = locate.apply(finding);
        // In a SARIF message, square brackets make a link.
        return object().put("ruleId", finding.rule())
                .put("level", Words.of(finding.severity()))
                .put("message", text(finding.message().replaceAll("[\\[\\]\\\\]", "\\\\$0")))
                .put(
                        "locations",
                        Json.array(object().put("physicalLocation", location).build()));
    }

    private static Json text(String text) {
        return object().put("text", text).build();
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
