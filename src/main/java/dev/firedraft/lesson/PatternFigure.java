package dev.firedraft.lesson;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.model.Step;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.function.Predicate;

/** A figure of one call of a pattern. */
public enum PatternFigure {
    READS("read", ""),
    WORST_READS("read", ", even at worst"),
    WRITES("write", ""),
    WORST_WRITES("write", ", even at worst"),
    REQUESTS("request", ""),
    COMMITS("commit", ""),
    BYTES("byte", ""),
    WORST_BYTES("byte", ", even at worst");

    private final String unit;
    private final String proviso;

    PatternFigure(String unit, String proviso) {
        this.unit = unit;
        this.proviso = proviso;
    }

    double of(PatternEstimate pattern) {
        return switch (this) {
            case READS -> pattern.perCall().reads();
            case WORST_READS -> pattern.worstCall().reads();
            case WRITES -> pattern.perCall().writes() + pattern.perCall().deletes();
            case WORST_WRITES ->
                pattern.worstCall().writes() + pattern.worstCall().deletes();
            case REQUESTS -> runs(pattern, Step.Read.class::isInstance) + commits(pattern);
            case COMMITS -> commits(pattern);
            case BYTES -> pattern.perCall().sentBytes();
            case WORST_BYTES -> pattern.worstCall().sentBytes();
        };
    }

    String show(double value) {
        if (!Double.isFinite(value)) {
            return isSize() ? "without bound" : unit + "s without bound";
        }
        return isSize() ? Figures.bytes(value) : Figures.count(value, unit);
    }

    private boolean isSize() {
        return this == BYTES || this == WORST_BYTES;
    }

    String goal(String pattern, double most) {
        return pattern + (isSize() ? " downloads at most " : " takes at most ") + show(most) + proviso;
    }

    private static double commits(PatternEstimate pattern) {
        return runs(
                pattern,
                step -> pattern.pattern().steps().stream().anyMatch(top -> top == step)
                        && Lists.any(step.withInner(), Step.Write.class::isInstance));
    }

    private static double runs(PatternEstimate pattern, Predicate<Step> counted) {
        return pattern.steps().stream()
                .filter(step -> counted.test(step.step()))
                .mapToDouble(step -> step.runs().typical())
                .sum();
    }
}
