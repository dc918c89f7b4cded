package dev.firedraft.ui.inspector.model;

import dev.firedraft.edit.Names;
import dev.firedraft.edit.VariableEdits;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The model's variables, and the scenarios that override them. */
final class VariableRows {
    private final Form form;
    private final Lens<List<Variable>> variables;

    VariableRows(Form form) {
        this.form = form;
        variables = form.root().part(Model::variables, Model::withVariables);
    }

    Node variables() {
        VBox rows = form.rows(variables::get, index -> variable(Lens.item(variables, index)));
        String advice = "Name the numbers that the estimate rests on, such as users, and use them in formulas.";
        Node add = Frames.adder(form, rows, "a variable", "Variable name", () -> {
            String name = Names.unique("users", taken -> VariableEdits.isVariable(form.model(), taken));
            return VariableEdits.add(form.model(), name, Amount.of(1000));
        });
        return Views.column(form.hint(() -> variables.get().isEmpty() ? advice : ""), rows, add);
    }

    Node scenarios() {
        VBox cards = form.rows(() -> form.model().scenarios(), this::scenario);
        Supplier<Model> added = () -> VariableEdits.addScenario(form.model(), "Scenario");
        return Views.column(cards, Frames.adder(form, cards, "a scenario", "Scenario name", added));
    }

    private Node variable(Lens<Variable> variable) {
        Supplier<String> name = () -> variable.get().name();
        Lens<Amount> value = variable.part(Variable::value, (old, amount) -> new Variable(old.name(), amount));
        Lens<String> renaming = new Lens<>(name, typed -> VariableEdits.rename(form.model(), name.get(), typed));
        TextBox<String> nameBox = TextBox.onEnter(form, "Variable name", renaming, Codec.NAME);
        TextBox<Amount> valueBox = AmountBoxes.definition(form, "Variable value", name, value);
        Node both =
                Views.grow(Views.line(nameBox.styled("code", "variable-name").snug(), valueBox.wide()));
        return new Extras(form)
                .removable("", "The variable", both, () -> VariableEdits.remove(form.model(), name.get()));
    }

    private Node scenario(int index) {
        Supplier<Scenario> scenario = () -> form.model().scenarios().get(index);
        Supplier<String> name = () -> scenario.get().name();
        Node nameBox = TextBox.onEnter(form, "Scenario name", name, Codec.NAME, typed -> rename(name.get(), typed))
                .styled("bare", "heading")
                .wide();
        // A scenario may also set a name that is no variable of the model, and that has to be seen to be removed.
        Supplier<List<String>> names = () -> Lists.distinct(
                Lists.map(Lists.concat(variables.get(), scenario.get().overrides()), Variable::name));
        Supplier<Model> without = () -> VariableEdits.removeScenario(form.model(), name.get());
        return Frames.card(
                new Extras(form).removable("", "The scenario", nameBox, without), form.each(names, variable -> {
                    Lens<Optional<Amount>> override = new Lens<>(
                            () -> valueOf(scenario.get().overrides(), variable),
                            amount -> VariableEdits.override(form.model(), name.get(), variable, amount.orElse(null)));
                    Supplier<String> usual = () ->
                            valueOf(variables.get(), variable).map(Amount::text).orElse("");
                    return Row.of(
                            Views.label(variable, "code", "narrow"),
                            AmountBoxes.optional(form, "Scenario's " + variable, override, usual)
                                    .wide());
                }));
    }

    private void rename(String old, String name) {
        StringProperty chosen = form.session().scenarioProperty();
        boolean wasChosen = chosen.get().equals(old);
        form.commit("Rename the scenario", VariableEdits.renameScenario(form.model(), old, name));
        if (wasChosen) {
            chosen.set(name);
        }
    }

    private static Optional<Amount> valueOf(List<Variable> definitions, String name) {
        return definitions.stream()
                .filter(variable -> variable.name().equals(name))
                .map(Variable::value)
                .findFirst();
    }
}
