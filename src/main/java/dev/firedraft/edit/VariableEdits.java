package dev.firedraft.edit;

import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Variables, and the scenarios that override them. */
public final class VariableEdits {
    // A number comes first, so that the e5 of 1e5 is not read as a name; a name before a bracket is a function.
    private static final Pattern TOKEN = Pattern.compile(
            "[\\d.]+(?:[eE][+-]?\\d+)?|((?>" + Variable.NAME.pattern() + "))(?!\\s*\\()|" + Variable.NAME.pattern());

    private VariableEdits() {}

    public static Model add(Model model, String name, Amount value) {
        requireName(model, name);
        return model.withVariables(Lists.append(model.variables(), new Variable(name, value)));
    }

    /** Every formula and scenario follows. */
    public static Model rename(Model model, String old, String name) {
        if (old.equals(name)) {
            return model;
        }
        requireName(model, name);
        Model changed = Amounts.rewrite(
                model,
                amount -> new Amount(TOKEN.matcher(amount.text())
                        .replaceAll(token -> old.equals(token.group(1)) ? name : token.group())));
        return everyDefinition(
                changed,
                variables -> Lists.map(
                        variables,
                        variable -> variable.name().equals(old) ? new Variable(name, variable.value()) : variable));
    }

    /** With its overrides. A variable that a formula uses stays. */
    public static Model remove(Model model, String name) {
        Model removed = everyDefinition(model, variables -> without(variables, name));
        EditRefused.require(
                !namesUsedIn(removed).contains(name), "A formula still uses " + name + ". Change that formula first.");
        return removed;
    }

    public static Model addScenario(Model model, String name) {
        String free = Names.unique(name, " ", taken -> model.scenario(taken).isPresent());
        return model.withScenarios(Lists.append(model.scenarios(), new Scenario(free, List.of())));
    }

    public static Model renameScenario(Model model, String old, String name) {
        if (!old.equals(name)) {
            Names.requireFree(name, "scenario", taken -> model.scenario(taken).isPresent());
        }
        return scenario(model, old, scenario -> new Scenario(name, scenario.overrides()));
    }

    public static Model removeScenario(Model model, String name) {
        return model.withScenarios(
                Lists.filter(model.scenarios(), scenario -> !scenario.name().equals(name)));
    }

    /** With no value, the scenario goes back to the model's own. */
    public static Model override(Model model, String scenario, String variable, @Nullable Amount value) {
        return scenario(model, scenario, old -> {
            int index = Lists.map(old.overrides(), Variable::name).indexOf(variable);
            List<Variable> others = without(old.overrides(), variable);
            return new Scenario(
                    old.name(),
                    value == null
                            ? others
                            : Lists.insert(others, index < 0 ? others.size() : index, new Variable(variable, value)));
        });
    }

    public static boolean isVariable(Model model, String name) {
        return Lists.any(model.variables(), variable -> variable.name().equals(name));
    }

    static Set<String> namesUsedIn(Model model) {
        Set<String> names = new HashSet<>();
        Amounts.rewrite(model, amount -> {
            TOKEN.matcher(amount.text())
                    .results()
                    .map(token -> token.group(1))
                    .filter(Objects::nonNull)
                    .forEach(names::add);
            return amount;
        });
        return names;
    }

    private static List<Variable> without(List<Variable> variables, String name) {
        return Lists.filter(variables, variable -> !variable.name().equals(name));
    }

    private static Model everyDefinition(Model model, UnaryOperator<List<Variable>> change) {
        return model.withVariables(change.apply(model.variables()))
                .withScenarios(Lists.map(
                        model.scenarios(),
                        scenario -> new Scenario(scenario.name(), change.apply(scenario.overrides()))));
    }

    private static Model scenario(Model model, String name, UnaryOperator<Scenario> change) {
        return model.withScenarios(Lists.map(
                model.scenarios(), scenario -> scenario.name().equals(name) ? change.apply(scenario) : scenario));
    }

    private static void requireName(Model model, String name) {
        Names.requireFree(name, "variable", taken -> isVariable(model, taken));
        Names.requireIdentifier(name, "A variable's name");
    }
}
