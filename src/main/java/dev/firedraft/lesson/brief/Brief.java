package dev.firedraft.lesson.brief;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.diff.Difference;
import dev.firedraft.diff.Differences;
import dev.firedraft.edit.Parts;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The app of a lesson's start, apart from how its data is arranged. */
public record Brief(Analysis start, List<Need> needs) {
    /** Each way in which a design does less than the start, or does it for fewer users or less data, as a sentence. */
    public List<String> shortfalls(Analysis design) {
        DataLocations locations = new DataLocations(start, design);
        List<String> found = new ArrayList<>();
        for (PatternEstimate was : start.patterns()) {
            String name = was.pattern().name();
            PatternEstimate now = design.pattern(name).orElse(null);
            if (now == null) {
                found.add("The app needs an access pattern called " + name + ".");
                continue;
            }
            compare(was, now, design, found);
            for (Need need : Lists.filter(needs, each -> each.pattern().equals(name))) {
                new NeedCheck(design, locations, now, need).shortfall().ifPresent(found::add);
            }
        }
        List<String> lost =
                Lists.filter(effects(start), effect -> !effects(design).contains(effect));
        lost.forEach(effect -> found.add("The app must still " + effect + "."));
        found.addAll(new Scale(start, design, locations).breaches());
        return Lists.distinct(found);
    }

    /** Each piece of data that more people can read than in the start, as a sentence. */
    public List<String> exposures(Analysis design) {
        return Exposure.breaches(start, design, new DataLocations(start, design));
    }

    /** Drops each {@code returns} that is below the estimate and not the start's own: to state fewer results saves no reads. */
    public Model withHonestResults(Model design) {
        Model unstated = Parts.steps(
                design,
                (pattern, step) -> step instanceof Step.Query query && !isOfStart(pattern, query.returns())
                        ? query.withReturns(Spread.NONE)
                        : step);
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

    private static List<String> effects(Analysis analysis) {
        List<Step> steps = Lists.flatMap(analysis.model().patterns(), AccessPattern::allSteps);
        return Lists.map(Lists.ofType(steps, Step.Effect.class), Step.Effect::what);
    }

    private static boolean listens(PatternEstimate pattern) {
        return Lists.any(pattern.pattern().allSteps(), step -> step.listening().isPresent());
    }

    /** Whether a design has changed one of the start's settings. */
    static boolean changes(Analysis start, Analysis design, Function<Model, Object> setting) {
        List<Difference> all = Differences.between(start.model(), design.model());
        return Lists.any(
                Lists.ofType(all, Difference.OfSettings.class),
                settings -> settings.pair().map(setting).differs());
    }
}
