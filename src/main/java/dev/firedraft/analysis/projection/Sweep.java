package dev.firedraft.analysis.projection;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A model as one variable goes from nothing to ten times its value, all else following by its formulas. */
public final class Sweep {
    private static final List<Double> MULTIPLES = List.of(0.0, 0.5, 1.0, 2.0, 4.0, 7.0, 10.0);

    /** {@code current} marks the variable's value in the scenario. */
    public record Point(double value, Analysis analysis, boolean current) {}

    private Sweep() {}

    /** Empty when the variable has no value above zero. */
    public static List<Point> of(Analysis analysis, String variable) {
        double now = analysis.values().variable(variable).orElse(0);
        List<Point> points = new ArrayList<>();
        for (double multiple : now > 0 ? MULTIPLES : List.<Double>of()) {
            Analysis there = multiple == 1 ? analysis : at(analysis, variable, now * multiple);
            // A formula that divides by the variable has no value at zero, and its default would bend the curve.
            if (multiple > 0 || Lists.none(ModelFaults.in(there), fault -> fault.type() == FindingType.BAD_FORMULA)) {
                points.add(new Point(now * multiple, there, multiple == 1));
            }
        }
        return points;
    }

    /** The variable that a chart starts with: the first that a scenario changes, else the model's first. */
    public static Optional<String> likeliestVariable(Model model) {
        return Stream.concat(
                        model.scenarios().stream().flatMap(scenario -> scenario.overrides().stream()),
                        model.variables().stream())
                .map(Variable::name)
                .findFirst();
    }

    private static Analysis at(Analysis analysis, String variable, double value) {
        Model model = analysis.model();
        List<Variable> overrides =
                model.scenario(analysis.scenario()).map(Scenario::overrides).orElse(List.of());
        Scenario swept = new Scenario(
                "swept", Lists.append(overrides, new Variable(variable, new Amount(Double.toString(value)))));
        return Analysis.of(model.withScenarios(List.of(swept)), swept.name());
    }
}
