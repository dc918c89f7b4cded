package dev.firedraft.checks.access;

import dev.firedraft.access.CustomRules;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.access.RemoveGrants;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Strangers may list a collection that no client's pattern lists. A model without patterns does not say what is needed. */
public final class NeedlessList implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        if (!analysis.model().hasAllPatterns()) {
            return List.of();
        }
        Usages usages = new Usages(analysis);
        return Lists.found(analysis.policy().guards(), guard -> {
            List<Permit> open = Lists.filter(guard.permits(Operation.LIST), Permit::admitsStrangers);
            return open.isEmpty()
                            || !guard.isListed()
                            || guard.path().isSingleDocument()
                            || isNeeded(usages, guard.collection())
                    ? Optional.empty()
                    : Optional.of(advice(guard, open, analysis.policy().customRules()));
        });
    }
    /** To ask whether a unique value is free takes the grant to list, too. */
    private static boolean isNeeded(Usages usages, CollectionDef collection) {
        return Lists.any(usages.steps(collection), ref -> ref.isClient() && ref.step() instanceof Step.Query)
                || Lists.any(
                        Claims.allOf(collection),
                        claims -> StepRef.in(usages.analysis())
                                .anyMatch(ref -> ref.isClient()
                                        && ref.reads()
                                        && Steps.path(ref.step())
                                                .shape()
                                                .equals(claims.path().shape())));
    }

    private static Advice advice(Guard guard, List<Permit> open, CustomRules rules) {
        String who = Lists.all(open, Permit::needsSignIn) ? "Any signed-in user" : "Anyone";
        Finding finding = FindingType.NEEDLESS_LIST.at(
                Place.of(guard.path()),
                who + " can list " + guard.path().collection() + ", and no pattern does",
                "A script can download the documents without knowing any id. \"read\" stands for get and list: grant get alone, or add the pattern that lists them.");
        return rules.wholeFile().isPresent()
                ? new Advice(
                        finding.atLine(rules.allowing(guard.path(), Operation.LIST)
                                .get(0)
                                .allow()
                                .line()),
                        List.of())
                : Advice.of(
                        finding,
                        new RemoveGrants(
                                "Keep strangers from listing it", guard.path(), List.of(Operation.LIST), open));
    }
}
