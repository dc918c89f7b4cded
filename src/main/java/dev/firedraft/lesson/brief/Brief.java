package dev.firedraft.lesson.brief;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.Parts;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The app of a lesson's start, apart from how its data is arranged. */
public record Brief(Analysis start, List<Need> needs) {
    /** Each way in which a design does less than the start, or does it for fewer users or less data, as a sentence. */
    public List<String> shortfalls(Analysis design) {
        DataLocations locations = new DataLocations(start, design);
        List<String> found = new ArrayList<>();
        for (PatternEstimate was : start.patterns()) {
            String name = was.pattern().name();
            design.pattern(name)
                    .ifPresentOrElse(
                            now -> {
                                compare(was, now, design, found);
                                needs.stream()
                                        .filter(need -> need.pattern().equals(name))
                                        .forEach(need -> new NeedCheck(design, locations, now, need)
                                                .shortfall()
                                                .ifPresent(found::add));
                            },
                            () -> found.add("The app needs an access pattern called " + name + "."));
        }
        Set<String> effects = effects(design).collect(toSet());
        effects(start)
                .filter(effect -> !effects.contains(effect))
                .forEach(effect -> found.add("The app must still " + effect + "."));
        found.addAll(new Scale(start, design, locations).breaches());
        return found.stream().distinct().toList();
    }

    /** Each piece of data that more people can read than in the start, as a sentence. */
    public List<String> exposures(Analysis design) {
        return Exposure.breaches(start, design, new DataLocations(start, design));
    }

    /** Drops each {@code returns} that is below the estimate and not the start's own: to state fewer results saves no reads. */
    public Model withHonestResults(Model design) {
        Model unstated = Parts.patterns(
                design,
                pattern -> Parts.steps(
                        pattern,
                        step -> step instanceof Step.Query query && !isOfStart(pattern, query.returns())
                                ? query.withReturns(Spread.NONE)
                                : step));
        if (unstated.equals(design)) {
            return design;
        }
        Analysis estimated = Analysis.of(unstated, "");
        return design.withPatterns(Lists.map(
                Analysis.of(design, "").patterns(),
                stated -> estimated
                        .pattern(stated.pattern().name())
                        .filter(estimate ->
                                estimate.perCall().reads() > stated.perCall().reads())
                        .orElse(stated)
                        .pattern()));
    }

    private boolean isOfStart(AccessPattern pattern, Spread returns) {
        return start.model().pattern(pattern.name()).stream()
                .flatMap(was -> was.allSteps().stream())
                .anyMatch(step ->
                        step instanceof Step.Query query && query.returns().equals(returns));
    }

    private void compare(PatternEstimate was, PatternEstimate now, Analysis design, List<String> found) {
        String name = was.pattern().name();
        if (now.perDay() < was.perDay()) {
            found.add(name + " runs " + Figures.number(was.perDay()) + " times a day, not "
                    + Figures.number(now.perDay()) + ".");
        }
        if (!now.pattern().actor().equals(was.pattern().actor())) {
            found.add(name + " must keep its actor.");
        }
        if (listens(was) && !listens(now)) {
            found.add(name + " must still listen for changes.");
        }
        for (AccessPattern.ListParameter list : was.pattern().params()) {
            double length = start.values().of(list.length(), Extent.ZERO).typical();
            now.pattern().params().stream()
                    .filter(kept -> kept.name().equals(list.name())
                            && design.values().of(kept.length(), Extent.ZERO).typical() < length)
                    .forEach(kept -> found.add("The list " + list.name() + " of " + name + " has "
                            + Figures.count(length, "value") + "."));
        }
    }

    private static boolean listens(PatternEstimate pattern) {
        return pattern.pattern().allSteps().stream()
                .anyMatch(step -> (step instanceof Step.Get get && get.listen() != null)
                        || (step instanceof Step.Query query && query.listen() != null));
    }

    private static Stream<String> effects(Analysis analysis) {
        return analysis.patterns().stream()
                .flatMap(pattern -> pattern.pattern().allSteps().stream())
                .filter(Step.Effect.class::isInstance)
                .map(step -> ((Step.Effect) step).what());
    }
}
