package dev.firedraft.ui.run;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Model;
import dev.firedraft.run.Event;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.sandbox.SandboxState;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Selection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One call of the selected pattern, and how far it has been stepped through. The shared data is as the steps so far have left it. */
final class RunViewModel {
    final ObjectProperty<Optional<Run>> run = new SimpleObjectProperty<>(Optional.empty());

    /** Null for the pattern's own actor. */
    private @Nullable Persona persona;

    /** How many of the run's events have happened. */
    final IntegerProperty done = new SimpleIntegerProperty();

    private final SandboxState state;
    private final Map<String, Datum> parameters = new HashMap<>();
    private final LatestOnly<Planned> plans = new LatestOnly<>(this::show);
    private String pattern = "";
    private int asked;

    /** @param number which request it answers, since the data may have moved on */
    private record Planned(Optional<Run> run, boolean plays, int number) {}

    RunViewModel(SandboxState state) {
        this.state = state;
    }

    /** After an edit, a run that had begun is shown again on the new data. */
    void restart(boolean edited) {
        boolean again = edited && done.get() > 0;
        done.set(0);
        persona = personas().contains(persona) ? persona : null;
        takeSelection();
        plan(again);
    }

    void followSelection() {
        if (takeSelection()) {
            rewindUnfinished();
            plan(false);
        }
    }

    private boolean takeSelection() {
        Model model = state.session().model();
        String selected = state.session().selection() instanceof Selection.OfPattern chosen
                ? chosen.name()
                : model.pattern(pattern)
                        .or(() -> model.patterns().stream().findFirst())
                        .map(AccessPattern::name)
                        .orElse("");
        boolean other = !selected.equals(pattern);
        if (other) {
            pattern = selected;
            persona = null;
            parameters.clear();
        }
        return other;
    }

    List<Persona> personas() {
        return state.sandbox()
                .map(sandbox -> Lists.union(
                        sandbox.model().pattern(pattern).map(Persona::of).stream()
                                .toList(),
                        sandbox.personas()))
                .orElse(List.of());
    }

    Persona persona(Run shown) {
        return requireNonNullElse(persona, Persona.of(shown.pattern()));
    }

    void runAs(Persona chosen) {
        persona = chosen;
        rewindUnfinished();
        plan(false);
    }

    void set(String parameter, Datum value) {
        parameters.put(parameter, value);
        // The caller stays who they are, or a refusal would be answered by somebody else.
        run.get()
                .ifPresent(shown -> persona =
                        persona(shown).uid() == null && shown.pattern().actor() == Actor.Plain.USER
                                ? new Persona(Actor.Plain.USER, shown.client().uid())
                                : persona);
        rewindUnfinished();
        plan(false);
    }

    boolean isFinished() {
        return run.get().filter(shown -> done.get() < shown.events().size()).isEmpty();
    }

    void step() {
        run.get()
                .ifPresent(shown -> Lists.first(Stage.allOf(shown), stage -> stage.end() > done.get())
                        .ifPresent(next -> advance(shown, next.end())));
    }

    /** To its end or, once it is there, a new call on the data as it now is. */
    void play() {
        if (isFinished()) {
            plan(true);
        } else {
            run.get().ifPresent(shown -> advance(shown, shown.events().size()));
        }
    }

    private void advance(Run shown, int count) {
        state.data().set(shown.after(count));
        done.set(count);
    }

    /** A write whose triggers have not run would leave its counters and copies wrong. */
    private void rewindUnfinished() {
        run.get().filter(shown -> !isFinished()).ifPresent(shown -> advance(shown, 0));
    }

    private void plan(boolean plays) {
        String name = pattern;
        Persona chosen = persona;
        Map<String, Datum> given = Map.copyOf(parameters);
        Dataset data = state.data().get();
        int number = ++asked;
        state.sandbox()
                .ifPresent(sandbox -> plans.submit(() -> new Planned(
                        sandbox.model()
                                .pattern(name)
                                .flatMap(found ->
                                        sandbox.run(name, requireNonNullElse(chosen, Persona.of(found)), given, data))
                                .map(first -> chosen == null ? widestFanOut(sandbox, first, given, data) : first),
                        plays,
                        number)));
    }

    /** A fan-out is best seen from the sample user who has the most readers. */
    static Run widestFanOut(Sandbox sandbox, Run first, Map<String, Datum> given, Dataset data) {
        boolean feeds = Lists.any(sandbox.model().collections(), collection -> collection.fanOut() != null);
        if (!feeds
                || first.pattern().actor() != Actor.Plain.USER
                || Lists.none(first.events(), event -> event.sender() == Event.Sender.TRIGGER)) {
            return first;
        }
        Stream<Run> others = sandbox.sample().users().stream()
                .flatMap(uid ->
                        sandbox.run(first.pattern().name(), new Persona(Actor.Plain.USER, uid), given, data).stream())
                .filter(other -> other.refusal().isEmpty());
        return Stream.concat(Stream.of(first), others)
                .max(Comparator.comparingLong(one -> copies(sandbox.schema(), one)))
                .orElse(first);
    }

    private static long copies(DocumentSchema schema, Run run) {
        return run.events().stream()
                .flatMap(event -> event.changes().stream())
                .flatMap(change -> schema.collectionOf(change.path()).stream())
                .filter(collection -> collection.fanOut() != null)
                .count();
    }

    private void show(Planned planned) {
        if (planned.number() == asked) {
            done.set(0);
            run.set(planned.run());
            planned.run()
                    .filter(any -> planned.plays())
                    .ifPresent(shown -> advance(shown, shown.events().size()));
        }
    }
}
