package dev.firedraft.cli.design;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.FindingsOutput;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.ScenarioOption;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.diff.Comparison;
import dev.firedraft.export.estimate.ComparisonOutput;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.OutputFiles;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.FiledComments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.FindingType;
import dev.firedraft.review.FixAll;
import dev.firedraft.review.Review;
import dev.firedraft.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Format;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fix", description = "Applies to each finding of one rule the first fix that lets nobody read more.")
public final class FixCommand extends ModelCommand {
    @Option(names = "--rule", required = true, paramLabel = "ID", description = "A rule's id, as check prints it.")
    private String rule = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "Where the fixed model goes; it may be MODEL itself.")
    private Path out = Path.of("");

    @Option(names = "--force", description = "Write over a file other than MODEL.")
    private boolean force;

    @Mixin
    private final ScenarioOption scenario = new ScenarioOption();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws FileProblem, Unusable {
        FindingType type = FindingType.withId(rule)
                .orElseThrow(() -> new Unusable("There is no rule \"" + rule + "\". The rules are: "
                        + Stream.of(FindingType.values())
                                .map(FindingType::id)
                                .sorted()
                                .collect(joining(", ")) + "."));
        LoadedModel loaded = ModelFiles.read(file());
        boolean inPlace = Files.isRegularFile(file()) && OutputFiles.areSame(file(), out);
        if (!inPlace) {
            requireFree();
        }
        Review before = Review.of(loaded.model(), scenario.in(loaded.model()));
        FixAll fixed = FixAll.of(before, type);
        if (inPlace) {
            ModelFiles.replace(fixed.model(), comments(loaded, fixed), out, Optional.of(loaded.digest()));
        } else {
            // The fixes may have taken a while.
            requireFree();
            ModelFiles.save(fixed.model(), comments(loaded, fixed), out);
        }
        Comparison comparison = Comparison.of(
                before.analysis(), Analysis.of(fixed.model(), before.analysis().scenario()));
        if (format == Format.JSON) {
            terminal().print(json(fixed, comparison));
        } else if (fixed.applied().isEmpty() && fixed.left().isEmpty()) {
            terminal().print("The model has no finding of " + rule + ".");
        } else if (fixed.applied().isEmpty()) {
            terminal().print("No finding of " + rule + " has a fix that Firedraft can make.");
        } else {
            fixed.applied()
                    .forEach(fix -> terminal()
                            .print(fix.finding().title() + ": " + fix.title() + "\n"
                                    + notes(fix).stream()
                                            .map(note -> note.indent(2))
                                            .collect(joining())));
            terminal().print("\n" + ComparisonOutput.text(comparison));
        }
        fixed.left()
                .forEach(finding -> terminal()
                        .say("Not fixed: " + FindingsOutput.text(finding).stripTrailing()
                                + Optional.ofNullable(fixed.reasons().get(finding))
                                        .map(reason -> "\n  " + reason)
                                        .orElse("")));
        return fixed.left().isEmpty() ? Exit.FINE : Exit.FAULT;
    }

    private void requireFree() throws Unusable {
        if (!force && OutputFiles.holdsWork(out)) {
            throw new Unusable(
                    out + " exists, and is not the model that is being fixed. Write to another file, or add --force.");
        }
    }

    private static Comments comments(LoadedModel loaded, FixAll fixed) {
        FiledComments comments = new FiledComments(loaded.comments(), loaded.model());
        fixed.applied().forEach(fix -> comments.follow(fix.part(), fix.outcome().model()));
        return comments.on(fixed.model());
    }

    private static List<String> notes(FixAll.Applied fix) {
        return Stream.concat(
                        fix.outcome().accessNotes().stream().map(note -> "Access: " + note),
                        fix.outcome().notes().stream())
                .toList();
    }

    private static Json json(FixAll fixed, Comparison comparison) {
        return Json.object()
                .put(
                        "applied",
                        Json.array(
                                fixed.applied(),
                                fix -> FindingsOutput.json(fix.finding())
                                        .put("fix", fix.title())
                                        .put("notes", Json.array(notes(fix), Json::of))
                                        .build()))
                .put(
                        "left",
                        Json.array(
                                fixed.left(),
                                finding -> FindingsOutput.json(finding)
                                        .putUnless("reason", fixed.reasons().getOrDefault(finding, ""), "", Json::of)
                                        .build()))
                .put("comparison", ComparisonOutput.json(comparison))
                .build();
    }
}
