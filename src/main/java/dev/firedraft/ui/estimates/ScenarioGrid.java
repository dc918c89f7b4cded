package dev.firedraft.ui.estimates;

import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.edit.VariableEdits;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import org.kordamp.ikonli.feather.Feather;

/** Variables down and scenarios across, edited in place, over the bill of each scenario. */
final class ScenarioGrid {
    private record Names(List<String> variables, List<String> scenarios) {}

    private final Form form;
    private final ObservableValue<Map<String, Bill>> bills;

    private ScenarioGrid(Form form, ObservableValue<Map<String, Bill>> bills) {
        this.form = form;
        this.bills = bills;
    }

    static Node of(Session session, ObservableValue<Map<String, Bill>> bills) {
        Form form = new Form(session);
        ScenarioGrid maker = new ScenarioGrid(form, bills);
        // Keyed by the counts alone, so that a box keeps its focus when its variable is renamed.
        Node grid = form.when(
                () -> List.of(
                        maker.names().variables().size(),
                        maker.names().scenarios().size()),
                counts -> maker.grid());
        bills.addListener((property, before, now) -> form.refresh());
        Node card = EstimateViews.card(
                "Variables and scenarios",
                "an empty box keeps the base value",
                grid,
                Views.line(
                        Views.link(
                                "+ Variable",
                                () -> form.edit(
                                        "Add a variable",
                                        () -> VariableEdits.add(form.model(), maker.freeName(), Amount.of(1_000)))),
                        Views.link(
                                "+ Scenario",
                                () -> form.edit(
                                        "Add a scenario", () -> VariableEdits.addScenario(form.model(), "Scenario")))));
        form.refresh();
        return card;
    }

    private Names names() {
        return new Names(Lists.map(form.model().variables(), Variable::name), Projections.scenarios(form.model()));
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
        int variables = names().variables().size();
        int scenarios = names().scenarios().size();
        for (int column = 0; column <= scenarios; column++) {
            ColumnConstraints even = new ColumnConstraints();
            even.setPercentWidth(100.0 / (Math.max(2, scenarios) + 1));
            grid.getColumnConstraints().add(even);
        }
        grid.add(Views.label("Base", "figure"), 1, 0);
        IntStream.range(1, scenarios)
                .forEach(s -> grid.add(
                        nameBox(
                                "Scenario's name",
                                () -> scenario(s),
                                VariableEdits::renameScenario,
                                VariableEdits::removeScenario),
                        s + 1,
                        0));
        for (int v = 0; v < variables; v++) {
            int row = v;
            Supplier<String> name = () -> names().variables().get(row);
            grid.add(nameBox("Variable's name", name, VariableEdits::rename, VariableEdits::remove), 0, row + 1);
            Lens<Amount> base = Lens.item(form.root().part(Model::variables, Model::withVariables), row)
                    .part(Variable::value, (variable, value) -> new Variable(variable.name(), value));
            grid.add(
                    Row.of(AmountBoxes.definition(form, "Base value", name, base)
                            .wide()),
                    1,
                    row + 1);
            IntStream.range(1, scenarios).forEach(s -> grid.add(override(name, () -> scenario(s)), s + 1, row + 1));
        }
        grid.add(Views.label("A month", "muted"), 0, variables + 1);
        IntStream.range(0, scenarios)
                .forEach(s -> grid.add(
                        form.label(
                                () -> Optional.ofNullable(bills.getValue().get(scenario(s)))
                                        .map(Bill::shownTotal)
                                        .orElse("…"),
                                "figure"),
                        s + 1,
                        variables + 1));
        return grid;
    }

    private String scenario(int column) {
        return names().scenarios().get(column);
    }

    private interface Rename {
        Model apply(Model model, String old, String name);
    }

    private Node nameBox(String what, Supplier<String> name, Rename rename, BiFunction<Model, String, Model> remove) {
        Lens<String> lens = new Lens<>(name, typed -> rename.apply(form.model(), name.get(), typed));
        return Row.of(
                TextBox.onEnter(form, what, lens, Codec.NAME).styled("name-box").wide(),
                Views.icon(
                        Feather.X,
                        "Remove",
                        () -> form.edit("Remove " + name.get(), () -> remove.apply(form.model(), name.get()))));
    }

    private Node override(Supplier<String> variable, Supplier<String> scenario) {
        Lens<Optional<Amount>> lens = new Lens<>(
                () -> form.model().scenario(scenario.get()).stream()
                        .flatMap(found -> found.overrides().stream())
                        .filter(own -> own.name().equals(variable.get()))
                        .map(Variable::value)
                        .findFirst(),
                value -> VariableEdits.override(form.model(), scenario.get(), variable.get(), value.orElse(null)));
        Supplier<String> worth = () -> new Values(form.model(), scenario.get())
                .variable(variable.get()).stream()
                        .mapToObj(Figures::compact)
                        .findAny()
                        .orElse("");
        return Row.of(AmountBoxes.optional(form, "Value in the scenario", lens, worth)
                .remark(() -> lens.get()
                                .filter(amount -> !amount.text().equals(worth.get()))
                                .isPresent()
                        ? worth.get()
                        : "")
                .wide());
    }
}
