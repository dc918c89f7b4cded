package dev.firedraft.review;

import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The fixes that are made on the strength of one review of the whole model, in the order of its findings. Each is made on
 * a part of the model that shows the very same finding and holds every use of what the fix changes. The round ends where
 * there is no such part, or where a fix brings up a finding whose turn only a fresh review can tell.
 */
final class FixRound {
    /** A finding and the title of its first fix that widens no reading. None is tried twice. */
    record Offer(Finding finding, String title) {
        /** Whether a review lists the two together. */
        boolean isBeside(Offer other) {
            Place here = finding.place();
            Place there = other.finding.place();
            return finding.severity() == other.finding.severity()
                    && Objects.equals(here.pattern(), there.pattern())
                    && (here.pattern() != null || Objects.equals(here.collection(), there.collection()));
        }
    }

    private record Trial(Review part, String title, Refactoring.Outcome outcome) {
        FixAll.Applied of(Offer offer) {
            return new FixAll.Applied(offer.finding(), title, part.model(), outcome);
        }
    }

    private final Review whole;
    private final FindingType rule;
    private final Set<Offer> tried;
    private final Map<Finding, String> refusals = new HashMap<>();
    private List<Check> checks = List.of();
    private final List<FixAll.Applied> applied = new ArrayList<>();

    FixRound(Review whole, FindingType rule, Set<Offer> triedBefore) {
        this.whole = whole;
        this.rule = rule;
        tried = new HashSet<>(triedBefore);
    }

    List<FixAll.Applied> applied() {
        return applied;
    }

    Set<Offer> tried() {
        return tried;
    }

    /** The whole model after the first fix that it does not refuse. */
    Optional<Model> oneOnWhole() {
        for (Offer offer : offers(whole)) {
            tried.add(offer);
            Optional<Trial> made = attempt(whole, offer);
            if (made.isPresent()) {
                applied.add(made.get().of(offer));
                return Optional.of(made.get().outcome().model());
            }
        }
        return Optional.empty();
    }

    /** The whole model after as many fixes as can be made on parts of it; empty where the first cannot. */
    Optional<Model> inParts(double largestShare, int most) {
        List<Offer> agenda = new ArrayList<>(offers(whole));
        if (agenda.isEmpty()) {
            return Optional.empty();
        }
        checks = RulesFixes.TYPES.contains(rule)
                ? List.of(new RulesFixes())
                : Lists.filter(
                        Checks.ALL,
                        check -> Lists.any(
                                check.find(whole.analysis()),
                                advice -> advice.finding().type() == rule));
        Neighbourhoods model = new Neighbourhoods(whole.analysis());
        double largest = largestShare * size(whole.model());
        while (!agenda.isEmpty() && applied.size() < most) {
            Offer offer = agenda.get(0);
            Trial trial = trial(model, offer, largest).orElse(null);
            if (trial == null
                    || !model.replace(trial.part().model(), trial.outcome().model())) {
                break;
            }
            List<Offer> before = offers(trial.part());
            tried.add(offer);
            applied.add(trial.of(offer));
            if (!update(agenda, before, offers(review(trial.outcome().model())))) {
                break;
            }
        }
        return applied.isEmpty() ? Optional.empty() : Optional.of(model.model());
    }

    /**
     * Widens the part until it shows the finding, and then until it holds every use of what the fix changes. A fix that
     * stays within its pattern does without the other users of the finding's collection, which can be most of the model.
     */
    private Optional<Trial> trial(Neighbourhoods model, Offer offer, double largest) {
        Place place = offer.finding().place();
        List<String> own = Neighbourhoods.namesAt(place);
        Iterator<String> around = Lists.concat(own, model.namesAround(place)).iterator();
        Set<String> names = new HashSet<>(Lists.take(own, 1));
        Optional<Trial> trial = Optional.empty();
        int reviewed = -1;
        for (Model part = model.part(names); size(part) <= largest; part = model.part(names)) {
            if (size(part) > reviewed) {
                reviewed = size(part);
                Review review = review(part);
                trial = Lists.first(offers(review), offer::isBeside)
                        .filter(offer::equals)
                        .flatMap(shown -> attempt(review, shown));
            }
            if (trial.isPresent()) {
                Model changed = trial.get().outcome().model();
                boolean widened = names.addAll(Neighbourhoods.changedNames(part, changed));
                if (widened || !changed.withPatterns(part.patterns()).equals(part)) {
                    widened |= names.addAll(own);
                }
                if (!widened) {
                    return trial;
                }
            } else if (around.hasNext()) {
                names.add(around.next());
            } else {
                break;
            }
        }
        return Optional.empty();
    }

    /** Gives each new offer the turn of one beside it that is gone. False where there is none. */
    private static boolean update(List<Offer> agenda, List<Offer> before, List<Offer> after) {
        List<Offer> fresh = new ArrayList<>(after);
        fresh.removeAll(new HashSet<>(before));
        List<Offer> gone = new ArrayList<>(before);
        gone.removeAll(new HashSet<>(after));
        // From the back, so that the turn of the fix just made is the last to be given away.
        Collections.reverse(fresh);
        Collections.reverse(gone);
        for (Offer old : gone) {
            int turn = agenda.indexOf(old);
            if (turn >= 0) {
                agenda.remove(turn);
                Lists.first(fresh, old::isBeside).ifPresent(heir -> {
                    fresh.remove(heir);
                    agenda.add(turn, heir);
                });
            }
        }
        return fresh.isEmpty();
    }

    private List<Offer> offers(Review review) {
        Usages usages = new Usages(review.analysis());
        return Lists.filter(
                Lists.found(
                        FixAll.open(review, rule),
                        finding -> Lists.first(review.fixesFor(finding), fix -> fix.isAutomatic(usages))
                                .map(fix -> new Offer(finding, fix.title()))),
                offer -> !tried.contains(offer));
    }

    /** The first fix that can be made and lets nobody read more. */
    private Optional<Trial> attempt(Review review, Offer offer) {
        Analysis analysis = review.analysis();
        Usages usages = new Usages(analysis);
        List<String> obstacles = new ArrayList<>();
        for (Refactoring fix : Lists.filter(review.fixesFor(offer.finding()), each -> each.isAutomatic(usages))) {
            try {
                Refactoring.Outcome outcome = fix.apply(analysis);
                EditRefused.require(outcome.readNotes().isEmpty(), String.join(" ", outcome.readNotes()));
                OpenRules.requireNoNew(analysis.judge(), new AccessJudge(new Policy(new Schema(outcome.model()))));
                return Optional.of(new Trial(review, fix.title(), outcome));
            } catch (EditRefused refused) {
                obstacles.add("“" + fix.title() + "” is not made. " + refused.reason());
            }
        }
        refusals.put(offer.finding(), String.join(" ", obstacles));
        return Optional.empty();
    }

    Map<Finding, String> refusals() {
        return refusals;
    }

    /** Only checks offer fixes, so a part is reviewed by those that report the rule and by nothing else. */
    private Review review(Model part) {
        Analysis analysis = Analysis.of(part, whole.analysis().scenario());
        List<Advice> advice = Lists.flatMap(checks, check -> check.find(analysis));
        Map<Finding, List<Refactoring>> fixes = new HashMap<>();
        advice.forEach(each -> fixes.putIfAbsent(each.finding(), each.fixes()));
        return new Review(analysis, whole.rules(), List.of(), List.of(), fixes)
                .with(Lists.map(advice, Advice::finding));
    }

    private static int size(Model model) {
        return model.collections().size() + model.patterns().size();
    }
}
