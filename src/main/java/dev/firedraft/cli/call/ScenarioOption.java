package dev.firedraft.cli.call;

import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.support.Lists;
import picocli.CommandLine.Option;

/** {@code --scenario}. */
public final class ScenarioOption {
    @Option(names = "--scenario", paramLabel = "NAME", description = "Use this scenario's variables.")
    private String name = "";

    public String in(Model model) throws Unusable {
        if (!name.isEmpty() && model.scenario(name).isEmpty()) {
            throw new Unusable("The model has no scenario named \"" + name + "\". "
                    + (model.scenarios().isEmpty()
                            ? "It has none."
                            : "It has: " + String.join(", ", Lists.map(model.scenarios(), Scenario::name)) + "."));
        }
        return name;
    }
}
