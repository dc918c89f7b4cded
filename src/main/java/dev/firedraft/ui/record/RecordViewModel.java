package dev.firedraft.ui.record;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.EmulatorProcess;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.record.RecordedDrift;
import dev.firedraft.record.Recorder;
import dev.firedraft.record.Recording;
import dev.firedraft.record.SeenRequest;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.imports.ImportResult;
import dev.firedraft.ui.session.BackgroundTask;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** One recording at a time: where it listens, what has passed, and what that adds to the model. */
public final class RecordViewModel {
    private static final int USUAL_PORT = 8090;
    private static final Duration GLANCE = Duration.ofMillis(250);

    final ObservableList<SeenRequest> requests = FXCollections.observableArrayList();
    final StringProperty status = new SimpleStringProperty("");
    /** Where the app has to send its requests; empty while nothing listens. */
    final StringProperty address = new SimpleStringProperty("");
    /** A running emulator's address; empty for a private one. */
    final StringProperty emulator = new SimpleStringProperty("");

    final StringProperty screen = new SimpleStringProperty("");
    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    private final BackgroundTask task = new BackgroundTask();
    final ReadOnlyBooleanProperty running = task.runningProperty();

    private final Workbench bench;
    private final EmulatorLocator locator;
    private final ImportResult result;
    private Semaphore stopped = new Semaphore(0);
    private Selection lit = Selection.nothing();
    private @Nullable Recording recording;
    private Recording.@Nullable Traffic shown;

    public RecordViewModel(Workbench bench, EmulatorLocator locator, ImportResult result) {
        this.bench = bench;
        this.locator = locator;
        this.result = result;
        bench.dialogs().window().addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> task.abandon());
    }

    /** What was recorded earlier stays, until it is cleared. */
    public void start() {
        if (running.get()) {
            return;
        }
        Analysis design = bench.session().review().analysis();
        Recording own = recording != null
                ? recording
                : new Recording(design, design.indexes().file());
        recording = own;
        stopped = new Semaphore(0);
        Semaphore stop = stopped;
        String given = emulator.get().strip();
        Path jar = bench.settings().get().emulatorJarPath().orElse(null);
        notices.set(List.of());
        status.set("Starting…");
        shown = null;
        bench.session().select(Selection.nothing());
        task.start(
                () -> {
                    try (EmulatorProcess process = given.isEmpty()
                                    ? EmulatorProcess.start(locator.locate(jar), design.edition())
                                    : null;
                            Recorder recorder = listening(
                                    process != null ? process.address() : EmulatorAddress.parse(given), own)) {
                        task.report(() -> address.set(recorder.address().toString()));
                        while (!stop.tryAcquire(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                            recorder.checkEmulator();
                            Recording.Traffic traffic = own.traffic();
                            task.report(() -> show(traffic));
                        }
                    }
                    return own;
                },
                ended -> end(own, List.of()),
                problem -> end(own, List.of(Notice.danger(problem))));
    }

    /** On the same port each time if it is free, so that the app can keep its setting. */
    private static Recorder listening(EmulatorAddress target, Recording own) throws EmulatorException {
        try {
            return new Recorder(target, USUAL_PORT, own);
        } catch (EmulatorException taken) {
            return new Recorder(target, 0, own);
        }
    }

    void stop() {
        stopped.release();
    }

    private void end(Recording own, List<Notice> problems) {
        address.set("");
        shown = null;
        show(own.traffic());
        notices.set(Lists.concat(problems, notices.get()));
    }

    private void show(Recording.Traffic traffic) {
        if (traffic.equals(shown)) {
            return;
        }
        shown = traffic;
        requests.setAll(Lists.sorted(
                ImmutableList.copyOf(traffic.requests()).reverse(),
                Comparator.comparing(
                        request -> !request.lacksIndex() && request.refusal().isEmpty())));
        status.set(traffic.runs() + traffic.refused() == 0 ? "No request yet" : traffic.summary());
        notices.set(
                traffic.unread().isEmpty()
                        ? List.of()
                        : List.of(Notice.warning(
                                "Some traffic was passed on unread: " + String.join(", ", traffic.unread()) + ".")));
        // Somebody who has selected something of their own is at work there.
        if (bench.session().selection().equals(lit) || bench.session().selection() instanceof Selection.Nothing) {
            traffic.latest().ifPresent(this::light);
        }
    }

    void light(SeenRequest request) {
        List<CollectionDef> touched =
                bench.session().review().analysis().catalog().touchedBy(request.step());
        if (!touched.isEmpty()) {
            lit = new Selection.OfCollections(Lists.map(touched, CollectionDef::path)).within(bench.model());
            bench.session().select(lit);
        }
    }

    void nameScreen() {
        if (recording != null) {
            recording.nameScreen(screen.get());
            bench.say(
                    screen.get().isBlank()
                            ? "Requests that come together form a pattern."
                            : "What the app asks from now on is the pattern “"
                                    + screen.get().strip() + "”.");
        }
    }

    void clear() {
        recording = null;
        shown = null;
        requests.clear();
        status.set("");
        screen.set("");
        notices.set(List.of());
    }

    void review() {
        Recording own = requireNonNull(recording);
        Model design = bench.model();
        List<SeenRequest> seen = own.traffic().requests();
        bench.onDisk(
                "The recording could not be read",
                () -> {
                    Imported found = own.found("Recorded app");
                    Model alone = RecordedDrift.of(Model.named(found.model().name()), found, seen)
                            .drift()
                            .merged();
                    List<String> differences = design.collections().isEmpty()
                            ? List.of()
                            : RecordedDrift.of(design, found, seen).notes();
                    return Map.entry(found, new Imported(alone, Lists.concat(differences, found.notes())));
                },
                both -> result.show(
                        "the recording",
                        both.getValue(),
                        (open, named) ->
                                RecordedDrift.of(open, both.getKey(), seen).drift()));
    }
}
