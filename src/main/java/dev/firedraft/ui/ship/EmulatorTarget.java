package dev.firedraft.ui.ship;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.model.Model;
import dev.firedraft.sample.SampleData;
import dev.firedraft.sample.SampleUpload;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** An emulator to deploy to: where it listens, the project, and how the last try went. */
final class EmulatorTarget {
    private static final Pattern PROJECT_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.:_-]*");

    private final Shipment shipment;
    private final Settings settings;
    /** Its own, so that an emulator that hangs never holds up a save. */
    private final Worker network = new Worker();

    final StringProperty address;
    final StringProperty project;
    final BooleanProperty seed = new SimpleBooleanProperty();
    final BooleanProperty running = new SimpleBooleanProperty();
    final ObjectProperty<List<Notice>> outcome = new SimpleObjectProperty<>(List.of());

    EmulatorTarget(Shipment shipment, Settings settings) {
        this.shipment = shipment;
        this.settings = settings;
        address = new SimpleStringProperty(settings.get().emulatorAddress());
        project = new SimpleStringProperty(settings.get().emulatorProject());
    }

    void deploy() {
        String where = address.get().strip();
        String id = project.get().strip();
        if (!PROJECT_ID.matcher(id).matches()) {
            fail("Enter the id of the project that your app uses with the emulator, such as demo-app.");
            return;
        }
        running.set(true);
        outcome.set(List.of(new Notice(
                Notice.Tone.ACCENT, seed.get() ? "Loading the rules and the sample data…" : "Loading the rules…")));
        boolean seeds = seed.get();
        network.call(
                () -> load(where, id, seeds),
                notices -> {
                    running.set(false);
                    settings.update(preferences ->
                            preferences.withEmulatorAddress(where).withEmulatorProject(id));
                    outcome.set(notices);
                },
                this::fail);
    }

    private List<Notice> load(String where, String id, boolean seeds) throws EmulatorException, InterruptedException {
        Model model = shipment.review().model();
        EmulatorAddress emulator = EmulatorAddress.parse(where);
        List<Notice> notices = new ArrayList<>();
        notices.add(new Notice(
                Notice.Tone.SUCCESS,
                "The rules of " + model.name() + " are in force for " + id + " at " + where
                        + ". The emulator needs no indexes."));
        new EmulatorClient(emulator, id)
                .loadRules(shipment.rules())
                .forEach(warning -> notices.add(new Notice(Notice.Tone.WARNING, warning.describe())));
        if (seeds) {
            SampleData seeded = SampleUpload.toEmulator(model, emulator, id);
            notices.add(new Notice(Notice.Tone.SUCCESS, "Wrote " + seeded.describe()));
            seeded.gaps().forEach(gap -> notices.add(new Notice(Notice.Tone.WARNING, gap.describe())));
        }
        return notices;
    }

    private void fail(String problem) {
        running.set(false);
        outcome.set(List.of(new Notice(Notice.Tone.DANGER, problem)));
    }
}
