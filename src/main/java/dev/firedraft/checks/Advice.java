package dev.firedraft.checks;

import dev.firedraft.finding.Finding;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;

/** A finding and the ways to fix it, the best first. */
public record Advice(Finding finding, List<Refactoring> fixes) {
    public static Advice of(Finding finding, Refactoring... fixes) {
        return new Advice(finding, List.of(fixes));
    }

    public static Advice checked(Usages usages, Finding finding, Refactoring... wanted) {
        return checked(usages, finding, List.of(wanted));
    }

    /** With those of the fixes that can be made, and any that widens reading last. Where none can, the finding says what stands in the way of the first. */
    public static Advice checked(Usages usages, Finding finding, List<? extends Refactoring> wanted) {
        List<Refactoring> possible =
                Lists.sorted(possible(usages, wanted), Comparator.comparing(fix -> fix.widensReading(usages)));
        if (!possible.isEmpty() || wanted.isEmpty()) {
            return new Advice(finding, possible);
        }
        String detail = finding.detail() + " That has to be done by hand here. "
                + wanted.get(0).obstacle(usages).orElseThrow();
        return of(finding.type().at(finding.severity(), finding.place(), finding.title(), detail));
    }

    public static List<Refactoring> possible(Usages usages, List<? extends Refactoring> wanted) {
        return List.copyOf(Lists.filter(wanted, fix -> fix.obstacle(usages).isEmpty()));
    }
}
