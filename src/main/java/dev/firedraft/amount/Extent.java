package dev.firedraft.amount;

import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/**
 * A typical value and a worst case, which is infinite when there is no bound.
 *
 * @param guesses those that the typical value rests on; arithmetic carries them along
 */
public record Extent(double typical, double max, Guesses guesses) {
    public static final Extent ZERO = exactly(0);
    public static final Extent ONE = exactly(1);

    public Extent(double typical, double max) {
        this(typical, max, Guesses.NONE);
    }

    public static Extent guessed(double value, Place place, Guess.Input input, String assumed) {
        return new Extent(value, value, Guesses.of(place, input, assumed));
    }

    public static Extent exactly(double value) {
        return new Extent(value, value);
    }

    /** A product in which none of an unbounded number is none. */
    public static double product(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    public static <T> Extent sum(List<T> items, Function<T, Extent> extent) {
        return items.stream().map(extent).reduce(ZERO, Extent::plus);
    }

    public boolean isBounded() {
        return Double.isFinite(max);
    }

    public boolean isGuessed() {
        return !guesses.isEmpty();
    }

    /** Whether it is known to be nothing, so that no guess about a factor can change a product with it. */
    public boolean isSurelyZero() {
        return typical == 0 && !isGuessed();
    }

    public Extent restingOn(Guesses more) {
        return new Extent(typical, max, guesses.and(more));
    }

    /** The typical value as text, marked if it rests on a guess. */
    public String shown(DoubleFunction<String> format) {
        return guesses.mark(format.apply(typical));
    }

    public Extent plus(Extent other) {
        return new Extent(typical + other.typical, max + other.max, guesses.and(other.guesses));
    }

    public Extent plus(double constant) {
        return plus(exactly(constant));
    }

    public Extent times(Extent other) {
        return new Extent(
                product(typical, other.typical),
                product(max, other.max),
                isSurelyZero() || other.isSurelyZero() ? Guesses.NONE : guesses.and(other.guesses));
    }

    /** Divided by the other's typical value, or by one where that is less: a share of so many documents. */
    public Extent per(Extent count) {
        double divisor = Math.max(1, count.typical);
        return isSurelyZero() ? this : new Extent(typical / divisor, max / divisor, guesses.and(count.guesses));
    }

    /** The typical value alone, as its own worst case. */
    public Extent mean() {
        return new Extent(typical, typical, guesses);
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
        return new Extent(rising.applyAsDouble(typical), rising.applyAsDouble(max), guesses);
    }

    /** Typical with typical, and worst with worst. */
    public Extent with(Extent other, DoubleBinaryOperator rising) {
        return new Extent(
                rising.applyAsDouble(typical, other.typical),
                rising.applyAsDouble(max, other.max),
                guesses.and(other.guesses));
    }

    /** For one of several equally likely cases: their mean, and the worst of their worst. */
    public static Extent anyOf(List<Extent> cases) {
        if (cases.size() == 1) {
            return cases.get(0);
        }
        return new Extent(
                cases.stream().mapToDouble(Extent::typical).average().orElse(0),
                cases.stream().mapToDouble(Extent::max).max().orElse(0),
                Guesses.of(cases, Extent::guesses));
    }

    /** From the typical value to the worst, marked if it rests on a guess. */
    public String asBytes() {
        return guesses.mark(Figures.span(Figures.bytes(typical), Figures.bytes(max)));
    }

    public String asNumber() {
        return guesses.mark(Figures.span(Figures.number(typical), Figures.number(max)));
    }
}
