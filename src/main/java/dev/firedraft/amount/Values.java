package dev.firedraft.amount;

import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A model's variables under one scenario, and so the value of any amount. */
public final class Values {
    /** How many variables may be defined one through the next. */
    public static final int MAX_CHAIN = 100;

    private final Map<String, Amount> definitions;
    private final Map<String, Double> known;
    private final Map<String, String> faults;
    private final Map<String, String> cycles;
    private final Map<String, Double> evaluated;
    private final double day;

    /** The variables without the scenario, for an override that names its own variable. */
    private final @Nullable Values base;

    private final Set<String> overridden;

    /**
     * An empty or unknown scenario leaves the variables as the model has them. In an override, the variable's own name is its base
     * value, so that a scenario can say {@code dau * 100}.
     */
    public Values(Model model, String scenario) {
        definitions = new LinkedHashMap<>();
        known = new HashMap<>();
        faults = new HashMap<>();
        cycles = new HashMap<>();
        evaluated = new ConcurrentHashMap<>();
        day = 0;
        model.variables().forEach(variable -> definitions.put(variable.name(), variable.value()));
        List<Variable> overrides =
                model.scenario(scenario).map(Scenario::overrides).orElse(List.of());
        overrides.forEach(variable -> definitions.put(variable.name(), variable.value()));
        overridden = Set.copyOf(Lists.map(overrides, Variable::name));
        base = overrides.isEmpty() ? null : new Values(model.withScenarios(List.of()), "");
        definitions.keySet().forEach(name -> settle(name, new ArrayList<>()));
    }

    private Values(Values today, double day) {
        definitions = today.definitions;
        known = today.known;
        faults = today.faults;
        cycles = today.cycles;
        evaluated = today.evaluated;
        base = today.base;
        overridden = today.overridden;
        this.day = day;
    }

    /** The same variables, with every spread grown by its {@code growthPerDay} for so many days from today. */
    public Values after(double days) {
        return new Values(this, days);
    }

    public OptionalDouble variable(String name) {
        Double value = known.get(name);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Why a variable has no value. */
    public Optional<String> faultOf(String name) {
        return Optional.ofNullable(faults.get(name));
    }

    /** The fault of a cycle that a variable is part of. It is reported at the variable that closes the cycle. */
    public Optional<String> cycleThrough(String name) {
        return Optional.ofNullable(cycles.get(name));
    }

    /** The value of a count, a size or a rate, none of which can be negative. */
    public double evaluate(Amount amount) throws FormulaException {
        Double remembered = evaluated.get(amount.text());
        double value = remembered == null ? Formula.evaluate(amount.text(), this::settled) : remembered;
        if (remembered == null) {
            evaluated.put(amount.text(), value);
        }
        if (value < 0) {
            throw new FormulaException("it comes to " + Figures.number(value) + ", and cannot be negative");
        }
        return Math.abs(value);
    }

    /** Empty where the amount is not stated or has a fault, which is reported as a finding. */
    public OptionalDouble of(@Nullable Amount amount) {
        try {
            return amount == null ? OptionalDouble.empty() : OptionalDouble.of(evaluate(amount));
        } catch (FormulaException fault) {
            return OptionalDouble.empty();
        }
    }

    /**
     * A spread's mean and worst case, with {@code assumed} in the place of a mean that it does not state. Growth stops
     * at a stated worst case, and has no bound without one.
     */
    public Extent of(Spread spread, Extent assumed) {
        OptionalDouble stated = typicalOf(spread);
        double growth = of(spread.growthPerDay()).orElse(0);
        double max = worstOf(spread).orElse(growth > 0 ? Double.POSITIVE_INFINITY : stated.orElse(assumed.max()));
        double today = stated.orElse(
                Math.max((double) Objects.requireNonNullElse(spread.min(), 0L), Math.min(assumed.typical(), max)));
        max = Math.max(today, max);
        return new Extent(
                Math.min(max, today + growth * day), max, stated.isPresent() ? Guesses.NONE : assumed.guesses());
    }

    /** An amount, or where it is not stated the guess that stands in. */
    public Extent of(@Nullable Amount amount, Extent assumed) {
        OptionalDouble stated = of(amount);
        return stated.isPresent() ? Extent.exactly(stated.getAsDouble()) : assumed;
    }

    /** Whether it keeps the first documents or the last. */
    public OptionalDouble limitOf(Step.Query query) {
        return of(query.limit() == null ? query.limitToLast() : query.limit());
    }

    public boolean states(Spread spread) {
        return typicalOf(spread).isPresent();
    }

    /** A {@code min} that meets the {@code limit} leaves one value. */
    private OptionalDouble typicalOf(Spread spread) {
        OptionalDouble stated = of(spread.typical());
        Long min = spread.min();
        return stated.isEmpty() && min != null && min >= 0 && spread.limit().equals(OptionalLong.of(min))
                ? OptionalDouble.of((double) min)
                : stated;
    }

    public OptionalDouble worstOf(Spread spread) {
        Spread.Worst worst = spread.worst();
        return worst == null
                ? OptionalDouble.empty()
                : worst.match(
                        estimate -> of(estimate.max()),
                        unbounded -> OptionalDouble.of(Double.POSITIVE_INFINITY),
                        limit -> OptionalDouble.of((double) Math.max(0, limit.value())));
    }

    private void settle(String name, List<String> chain) {
        Amount definition = definitions.get(name);
        if (definition == null || known.containsKey(name) || faults.containsKey(name)) {
            return;
        }
        chain.add(name);
        try {
            known.put(name, Formula.evaluate(definition.text(), used -> {
                if (base != null && used.equals(name) && overridden.contains(name)) {
                    return base.settled(name);
                }
                if (chain.contains(used)) {
                    List<String> cycle = chain.subList(chain.indexOf(used), chain.size());
                    String fault = "it is defined through itself: " + String.join(" → ", cycle) + " → " + used;
                    cycle.forEach(member -> cycles.putIfAbsent(member, fault));
                    throw new FormulaException(fault);
                }
                if (chain.size() >= MAX_CHAIN) {
                    throw new FormulaException("it ends a chain of more than " + MAX_CHAIN + " variables");
                }
                settle(used, chain);
                return settled(used);
            }));
        } catch (FormulaException fault) {
            faults.put(name, fault.reason());
        }
        chain.remove(chain.size() - 1);
    }

    private double settled(String name) throws FormulaException {
        Double value = known.get(name);
        if (value == null) {
            throw new FormulaException(name + (definitions.containsKey(name) ? " has no value" : " is not a variable"));
        }
        return value;
    }
}
