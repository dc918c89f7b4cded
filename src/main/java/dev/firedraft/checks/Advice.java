package dev.firedraft.checks;

import dev.firedraft.finding.Finding;
import dev.firedraft.refactor.Refactoring;
import java.util.List;

/** A finding and the ways to fix it, the best first. */
public record Advice(Finding finding, List<Refactoring> fixes) {
    public static Advice of(Finding finding, Refactoring... fixes) {
        return new Advice(finding, List.of(fixes));
    }
}
