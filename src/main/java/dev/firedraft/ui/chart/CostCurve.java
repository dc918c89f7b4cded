package dev.firedraft.ui.chart;

import atlantafx.base.theme.Styles;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Sweep;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.LatestOnly;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Monthly cost as a variable that the user chooses grows to ten times its value. */
public final class CostCurve extends VBox {
    /** One line of the chart. */
    public record Figure(String name, ToDoubleFunction<Analysis> usd) {
        private Curves.Curve curve(List<Sweep.Point> sweep) {
            List<Curves.Point> points = Lists.map(
                    sweep, at -> new Curves.Point(at.value(), usd.applyAsDouble(at.analysis()), at.current()));
            return new Curves.Curve(name, Lists.filter(points, point -> Double.isFinite(point.y())));
        }
    }

    private final ComboBox<String> variable = new ComboBox<>();
    private final Curves chart = new Curves(Figures::compact, Curves::dollars);
    private final Label hint =
            new Label("Add a variable, such as users, and write counts and calls with it to see cost grow.");
    private final LatestOnly<List<Curves.Curve>> sweeps = new LatestOnly<>(chart::show);
    private final HBox heading;
    private List<Figure> figures = List.of();
    private @Nullable Analysis analysis;
    /** Whether the user has chosen the variable. */
    private boolean picked;

    public CostCurve() {
        super(6);
        Label title = Views.firm(Views.styled(new Label("Monthly cost by"), Styles.TEXT_BOLD));
        variable.setAccessibleText("The variable that grows");
        variable.getStyleClass().add(Styles.SMALL);
        variable.valueProperty().addListener((property, before, chosen) -> {
            picked |= variable.isFocused();
            sweep();
        });
        heading = new HBox(8, title, variable);
        heading.setAlignment(Pos.CENTER_LEFT);
        hint.setWrapText(true);
        hint.getStyleClass().add(Styles.TEXT_MUTED);
        setVgrow(chart, Priority.ALWAYS);
    }

    /** The line of one pattern's cost, at list prices. */
    public static List<Figure> ofPattern(String name) {
        return List.of(new Figure(
                name,
                there -> there.pattern(name)
                        .map(pattern -> there.pricing().monthlyUsd(pattern.daily()))
                        .orElse(0.0)));
    }

    public void show(Analysis shown, List<Figure> lines) {
        show(shown, lines, "");
    }

    /** Until the user chooses, the variable that grows is the first that this formula names. */
    public void show(Analysis shown, List<Figure> lines, String formula) {
        boolean same =
                shown.equals(analysis) && Lists.map(lines, Figure::name).equals(Lists.map(figures, Figure::name));
        if (same) {
            return;
        }
        analysis = shown;
        figures = lines;
        List<String> names = Lists.filter(
                Lists.map(shown.model().variables(), Variable::name),
                name -> shown.values().variable(name).orElse(0) > 0);
        String chosen = Optional.ofNullable(variable.getValue())
                .filter(name -> picked && names.contains(name))
                .or(() -> Variable.NAME
                        .matcher(formula)
                        .results()
                        .map(MatchResult::group)
                        .filter(names::contains)
                        .findFirst())
                .or(() -> Sweep.likeliestVariable(shown.model()).filter(names::contains))
                .orElse(names.isEmpty() ? null : names.get(0));
        if (!variable.getItems().equals(names)) {
            variable.getItems().setAll(names);
        }
        variable.setValue(chosen);
        List<Node> parts = chosen == null ? List.of(hint) : List.of(heading, chart);
        if (!getChildren().equals(parts)) {
            getChildren().setAll(parts);
        }
        sweep();
    }

    private void sweep() {
        Analysis swept = analysis;
        String name = variable.getValue();
        List<Figure> lines = figures;
        if (swept != null && name != null) {
            sweeps.submit(() -> {
                List<Sweep.Point> points = Sweep.of(swept, name);
                return Lists.map(lines, line -> line.curve(points));
            });
        }
    }
}
