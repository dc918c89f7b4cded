package dev.firedraft.analysis.amount;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** A typical value and a worst case, which is infinite when there is no bound. */
public record Extent(double typical, double max) {
    public static final Extent ZERO = exactly(0);
    public static final Extent ONE = exactly(1);

    public static Extent exactly(double value) {
        return new Extent(value, value);
    }

    /** A product in which none of an unbounded number is none. */
    public static double product(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    public boolean isBounded() {
        return Double.isFinite(max);
    }

    public Extent plus(Extent other) {
        return new Extent(typical + other.typical, max + other.max);
    }

    public Extent plus(double constant) {
        return plus(exactly(constant));
    }

    public Extent times(Extent other) {
        return new Extent(product(typical, other.typical), product(max, other.max));
    }

    public Extent times(double factor) {
        return times(exactly(factor));
    }

    public Extent atLeast(double floor) {
        return map(value -> Math.max(floor, value));
    }

    public Extent atMost(double ceiling) {
        return map(value -> Math.min(ceiling, value));
    }

    public Extent map(DoubleUnaryOperator rising) {
        return new Extent(rising.applyAsDouble(typical), rising.applyAsDouble(max));
    }

    /** Typical with typical, and worst with worst. */
    public Extent with(Extent other, DoubleBinaryOperator rising) {
        return new Extent(rising.applyAsDouble(typical, other.typical), rising.applyAsDouble(max, other.max));
    }

    /** For one of several equally likely cases: their mean, and the worst of their worst. */
    public static Extent anyOf(List<Extent> cases) {
        if (cases.size() == 1) {
            return cases.get(0);
        }
        return new Extent(
                cases.stream().mapToDouble(Extent::typical).average().orElse(0),
                cases.stream().mapToDouble(Extent::max).max().orElse(0));
    }
}
