package dev.firedraft.ui.compare;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diff.Comparison;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.workbench.Workbench;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the Compare tab sets the open design against: the saved file, unless something else is chosen. */
public final class CompareViewModel {
    /** A comparison, and the scenario that it had to leave because the earlier design lacks it; empty for none. */
    record Result(Comparison comparison, String missingScenario) {}

    /** A design that the open one is set against, and what to call it. */
    record Baseline(String name, Model model) {}

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private final Workbench bench;
    private final List<Baseline> kept = new ArrayList<>();
    private final ObjectProperty<Optional<Baseline>> chosen = new SimpleObjectProperty<>(Optional.empty());

    public CompareViewModel(Workbench bench) {
        this.bench = bench;
        bench.session().onOpen(() -> {
            kept.clear();
            chosen.set(Optional.empty());
        });
    }

    Session session() {
        return bench.session();
    }

    /** Calls back when the earlier side changes, by choice or by a save. */
    void onChange(Runnable listener) {
        chosen.addListener((property, before, now) -> listener.run());
        bench.file().unsavedProperty().addListener((property, before, now) -> listener.run());
    }

    /** Empty for work that is in no file, while nothing else is chosen. */
    Optional<Baseline> baseline() {
        return chosen.get().or(this::saved);
    }

    List<Command> choices() {
        List<Command> choices = new ArrayList<>();
        saved().ifPresent(saved -> choices.add(new Command(saved.name(), () -> chosen.set(Optional.empty()))));
        kept.forEach(each -> choices.add(new Command(each.name(), () -> chosen.set(Optional.of(each)))));
        return Lists.append(choices, new Command("Another File…", this::chooseFile));
    }

    public void pin() {
        String time = CLOCK.format(LocalTime.now(ZoneId.systemDefault()));
        choose("Pinned at " + time, session().model());
        session().say("Pinned. The Compare tab shows what changes from here.");
    }

    public void choose(String name, Model earlier) {
        Baseline baseline = new Baseline(name, earlier);
        kept.removeIf(other -> other.name().equals(baseline.name()));
        kept.add(baseline);
        chosen.set(Optional.of(baseline));
    }

    /** Both sides are priced under one scenario, or the difference would be that of the traffic. */
    static Result compare(Model earlier, Analysis now) {
        String scenario = now.scenario();
        return scenario.isEmpty() || earlier.scenario(scenario).isPresent()
                ? new Result(Comparison.of(Analysis.of(earlier, scenario), now).withExamples(), "")
                : new Result(
                        Comparison.of(Analysis.of(earlier, ""), Analysis.of(now.model(), ""))
                                .withExamples(),
                        scenario);
    }

    private Optional<Baseline> saved() {
        String name = bench.file().path().isPresent() ? "The saved file" : "The model as opened";
        return bench.file().saved().map(model -> new Baseline(name, model));
    }

    private void chooseFile() {
        bench.chooseFile("Compare with a model", Documents.MODELS).ifPresent(path -> {
            String name = String.valueOf(path.getFileName());
            bench.onDisk(name + " cannot be opened", () -> ModelFiles.read(path), read -> choose(name, read.model()));
        });
    }
}
