package dev.firedraft.review;

import dev.firedraft.finding.Finding;
import dev.firedraft.model.Scenario;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * The open findings that another scenario has and the reviewed one has not, or has only in a milder form.
 *
 * @param scenario empty for the model's own variables
 */
public record ScenarioFindings(String scenario, List<Finding> findings) {
    /** The scenarios that have any, in the model's order. It takes an analysis of each. */
    public static List<ScenarioFindings> beyond(Review review) {
        return beyond(review, () -> true);
    }

    /** Gives up, with a part of the answer, once the answer is no longer wanted. */
    public static List<ScenarioFindings> beyond(Review review, BooleanSupplier wanted) {
        return otherScenarios(review).stream()
                .takeWhile(name -> wanted.getAsBoolean())
                .map(name -> new ScenarioFindings(
                        name, more(review.findings(), review.under(name).findings())))
                .filter(found -> !found.findings.isEmpty())
                .toList();
    }

    public static List<String> otherScenarios(Review review) {
        return Lists.filter(
                Lists.distinct(Lists.insert(Lists.map(review.model().scenarios(), Scenario::name), 0, "")),
                name -> !name.equals(review.analysis().scenario()));
    }

    /** {@code the scenario 100x}, or {@code the base scenario}. */
    public static String describe(String scenario) {
        return scenario.isEmpty() ? "the base scenario" : "the scenario " + scenario;
    }

    /** A finding's words hold its scenario's figures, so where they differ, its rule and its place say which it is. */
    private static List<Finding> more(List<Finding> here, List<Finding> there) {
        Map<List<Object>, List<Finding>> unmatched = new HashMap<>();
        here.forEach(finding -> unmatched
                .computeIfAbsent(kind(finding), kind -> new ArrayList<>())
                .add(finding));
        List<Finding> reworded = Lists.filter(
                there,
                finding -> !match(unmatched, finding, known -> known.title().equals(finding.title())));
        return Lists.filter(reworded, finding -> !match(unmatched, finding, known -> true));
    }

    private static boolean match(Map<List<Object>, List<Finding>> unmatched, Finding finding, Predicate<Finding> fits) {
        List<Finding> candidates = unmatched.getOrDefault(kind(finding), List.of());
        Optional<Finding> same =
                Lists.first(candidates, known -> known.severity().isAtLeast(finding.severity()) && fits.test(known));
        same.ifPresent(candidates::remove);
        return same.isPresent();
    }

    private static List<Object> kind(Finding finding) {
        return List.of(finding.rule(), finding.place());
    }
}
