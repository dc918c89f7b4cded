package dev.firedraft.review;

import static java.util.stream.Collectors.toMap;

import dev.firedraft.access.Policy;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.written.WrittenFindings;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.model.Waiver;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A model's analysis, its rules, and its findings from the worst down.
 *
 * @param findings those that no waiver covers
 */
public record Review(
        Analysis analysis,
        GeneratedRules rules,
        List<Finding> findings,
        List<Waived> waived,
        Map<Finding, List<Refactoring>> fixes) {
    public record Waived(Finding finding, Waiver waiver) {}

    /** An empty scenario is the model's own variables. */
    public static Review of(Model model, String scenario) {
        return beside(model, scenario, Review::of);
    }

    /** All that an export needs: the rules, the indexes, and the findings about them, with no figures and no fixes. */
    public static Review withoutFigures(Model model) {
        return beside(model, "", (analysis, writing) -> {
            List<Finding> found = Lists.concat(ModelFaults.withoutFigures(analysis), analysis.accessFindings());
            GeneratedRules rules = writing.get();
            return new Review(analysis, rules, List.of(), List.of(), Map.of())
                    .with(Lists.union(
                            found,
                            Lists.concat(
                                    rules.findings(),
                                    WrittenFindings.of(analysis.policy(), rules).findings())));
        });
    }

    private static Review beside(
            Model model, String scenario, BiFunction<Analysis, Supplier<GeneratedRules>, Review> reviewing) {
        Policy policy = new Policy(new Schema(model));
        // The rules need no figures, so another thread writes them meanwhile.
        CompletableFuture<GeneratedRules> writing =
                CompletableFuture.supplyAsync(() -> RulesGenerator.generate(policy));
        try {
            return reviewing.apply(Analysis.of(policy, scenario), writing::join);
        } catch (OutOfMemoryError full) {
            // There is no room to report it until the other thread has let go of its work.
            writing.exceptionally(ignored -> null).join();
            throw full;
        }
    }

    /** The same model under another scenario, which changes neither who may do what nor the rules. */
    Review under(String scenario) {
        return of(analysis.under(scenario), () -> rules);
    }

    private static Review of(Analysis analysis, Supplier<GeneratedRules> writing) {
        List<Advice> advice = Checks.on(analysis);

        List<Finding> faults = ModelFaults.in(analysis);
        GeneratedRules rules = writing.get();
        Map<Finding, List<Refactoring>> fixes = Lists.concat(advice, RulesFixes.of(analysis, rules)).stream()
                .collect(toMap(Advice::finding, Advice::fixes, (first, same) -> first));
        return new Review(analysis, rules, List.of(), List.of(), fixes)
                .with(Stream.of(
                                faults,
                                analysis.accessFindings(),
                                rules.findings(),
                                WrittenFindings.of(analysis.policy(), rules).findings(),
                                Lists.map(advice, Advice::finding))
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    /** With more findings, to which the model's waivers apply too. */
    public Review with(List<Finding> more) {
        Set<Finding> open = new LinkedHashSet<>(findings);
        List<Waived> accepted = new ArrayList<>(waived);
        for (Finding finding : more) {
            Lists.first(
                            model().waivers(),
                            waiver -> waiver.rule().equals(finding.rule())
                                    && waiver.place().covers(finding.place()))
                    .ifPresentOrElse(waiver -> accepted.add(new Waived(finding, waiver)), () -> open.add(finding));
        }
        return new Review(
                analysis,
                rules,
                open.stream().sorted(Comparator.comparing(Finding::severity)).toList(),
                List.copyOf(accepted),
                fixes);
    }

    /** The best first; none where only the designer can tell. */
    public List<Refactoring> fixesFor(Finding finding) {
        return fixes.getOrDefault(finding, List.of());
    }

    public Model model() {
        return analysis.model();
    }

    public long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    /** The errors that keep the rules from being exported or deployed: those for which Firestore would refuse them, and open ones about access. */
    public List<Finding> blocking() {
        List<Finding> unexplained = Lists.map(
                Lists.filter(
                        waived,
                        one -> model().waivers().stream()
                                .noneMatch(waiver -> !waiver.reason().isBlank()
                                        && waiver.rule().equals(one.finding().rule())
                                        && waiver.place().covers(one.finding().place()))),
                Waived::finding);
        return Lists.distinct(Lists.concat(
                rules.fatal(),
                Lists.filter(
                        Lists.concat(findings, unexplained),
                        finding -> finding.severity() == Severity.ERROR
                                && finding.type().leavesRulesOpen())));
    }
}
