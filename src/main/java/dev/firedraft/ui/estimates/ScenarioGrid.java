package dev.firedraft.ui.estimates;

import dev.firedraft.amount.Values;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.edit.VariableEdits;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import org.kordamp.ikonli.feather.Feather;

/** Variables down and scenarios across, edited in place, over the bill of each scenario. */
record ScenarioGrid(Form form, ObservableValue<Map<String, Bill>> bills) {
    static Node of(Session session, ObservableValue<Map<String, Bill>> bills) {
        Form form = new Form(session);
        ScenarioGrid maker = new ScenarioGrid(form, bills);
        // Keyed by the counts alone, so that a box keeps its focus when its variable is renamed.
        Node grid = form.when(
                () -> List.of(maker.variables().size(), maker.scenarios().size()), counts -> maker.grid());
        bills.addListener((property, before, now) -> form.refresh());
        Node adders =
                Views.line(Views.link("+ Variable", maker::addVariable), Views.link("+ Scenario", maker::addScenario));
        Node card = EstimateViews.card("Variables and scenarios", "an empty box keeps the base value", grid, adders);
        form.refresh();
        return card;
    }

    private List<Variable> variables() {
        return form.model().variables();
    }

    private List<String> scenarios() {
        return Projections.scenarios(form.model());
    }

    private void addVariable() {
        form.edit("Add a variable", () -> VariableEdits.add(form.model(), freeName(), Amount.of(1_000)));
    }

    private void addScenario() {
        form.edit("Add a scenario", () -> VariableEdits.addScenario(form.model(), "Scenario"));
    }

    private String freeName() {
        return Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? "users" : "variable" + n)
                .filter(name -> !VariableEdits.isVariable(form.model(), name))
                .findFirst()
                .orElseThrow();
    }

    private Node grid() {
        GridPane grid = Views.styled(new GridPane(), "scenario-grid");
        int variables = variables().size();
        int scenarios = scenarios().size();
        for (int column = 0; column <= scenarios; column++) {
            Nodes.addColumn(grid, 100.0 / (Math.max(2, scenarios) + 1));
        }
        grid.add(Views.label("Base", "figure"), 1, 0);
        for (int s = 1; s < scenarios; s++) {
            Node name = nameBox(
                    "Scenario's name", scenario(s), VariableEdits::renameScenario, VariableEdits::removeScenario);
            grid.add(name, s + 1, 0);
        }
        for (int v = 0; v < variables; v++) {
            int row = v;
            Supplier<String> name = () -> variables().get(row).name();
            grid.add(nameBox("Variable's name", name, VariableEdits::rename, VariableEdits::remove), 0, row + 1);
            Lens<Amount> base = Lens.item(form.root().part(Model::variables, Model::withVariables), row)
                    .part(Variable::value, (variable, value) -> new Variable(variable.name(), value));
            grid.add(
                    Row.of(AmountBoxes.definition(form, "Base value", name, base)
                            .remark(() -> remark(base.get(), worth(name.get(), "")))
                            .wide()),
                    1,
                    row + 1);
            for (int s = 1; s < scenarios; s++) {
                grid.add(override(name, scenario(s)), s + 1, row + 1);
            }
        }
        grid.add(Views.label("A month", "muted"), 0, variables + 1);
        for (int s = 0; s < scenarios; s++) {
            Supplier<String> scenario = scenario(s);
            grid.add(form.label(() -> total(scenario.get()), "figure"), s + 1, variables + 1);
        }
        return grid;
    }

    private Supplier<String> scenario(int column) {
        return () -> scenarios().get(column);
    }

    private String total(String scenario) {
        Bill bill = bills.getValue().get(scenario);
        return bill == null ? "…" : bill.shownTotal();
    }

    private interface Rename {
        Model apply(Model model, String old, String name);
    }

    private Node nameBox(String what, Supplier<String> name, Rename rename, BiFunction<Model, String, Model> remove) {
        Lens<String> lens = new Lens<>(name, typed -> rename.apply(form.model(), name.get(), typed));
        Runnable delete = () -> form.edit("Remove " + name.get(), () -> remove.apply(form.model(), name.get()));
        return Row.of(
                TextBox.onEnter(form, what, lens, Codec.NAME).styled("name-box").wide(),
                Views.icon(Feather.X, "Remove", delete));
    }

    private Node override(Supplier<String> variable, Supplier<String> scenario) {
        Lens<Optional<Amount>> lens = new Lens<>(
                () -> form.model().scenario(scenario.get()).stream()
                        .flatMap(found -> found.overrides().stream())
                        .filter(own -> own.name().equals(variable.get()))
                        .map(Variable::value)
                        .findFirst(),
                value -> VariableEdits.override(form.model(), scenario.get(), variable.get(), value.orElse(null)));
        Supplier<String> worth = () -> worth(variable.get(), scenario.get());
        return Row.of(AmountBoxes.optional(form, "Value in the scenario", lens, worth)
                .remark(() ->
                        lens.get().map(amount -> remark(amount, worth.get())).orElse(""))
                .wide());
    }

    /** In the column's own scenario, whichever the window has chosen. */
    private String worth(String variable, String scenario) {
        return new Values(form.model(), scenario)
                .variable(variable).stream()
                        .mapToObj(Figures::compact)
                        .findAny()
                        .orElse("");
    }

    private static String remark(Amount amount, String worth) {
        return amount.text().equals(worth) ? "" : worth;
    }
}
