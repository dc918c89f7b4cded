package dev.firedraft.ui.ship;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.model.Model;
import dev.firedraft.sample.SampleData;
import dev.firedraft.sample.SampleUpload;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.BackgroundTask;
import dev.firedraft.ui.workbench.Workbench;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Loads the rules into an emulator, and stays open to say how that went. */
public final class DeployDialog {
    private static final Pattern PROJECT_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.:_-]*");

    private final Workbench bench;
    private final Shipment shipment;
    /** Its own, so that an emulator that hangs never holds up a save. */
    private final BackgroundTask network = new BackgroundTask();

    private final ObjectProperty<List<Notice>> outcome = new SimpleObjectProperty<>(List.of());

    private DeployDialog(Workbench bench, Shipment shipment) {
        this.bench = bench;
        this.shipment = shipment;
    }

    public static void start(Workbench bench) {
        Shipment.prepare(bench, Shipment.Destination.EMULATOR, shipment -> new DeployDialog(bench, shipment).show());
    }

    private void show() {
        StringProperty address = new SimpleStringProperty(bench.settings().get().emulatorAddress());
        StringProperty project = new SimpleStringProperty(bench.settings().get().emulatorProject());
        BooleanProperty seed = new SimpleBooleanProperty();
        Modal modal = bench.modal("Deploy");
        modal.addRemark(
                "Replaces the rules of one project in a running Firestore emulator. Sample data replaces only documents at the same paths.");
        modal.addField("Emulator address", address).setPromptText("HOST:PORT");
        modal.addField("Project id", project);
        modal.add(Nodes.checkBox("Also write sample data", seed));
        modal.add(Notice.list(new SimpleObjectProperty<>(shipment.doubts())), Notice.list(outcome));

        modal.choice("Live Project…", Question.Role.OTHER, bench.commands().named(LiveDialog.DEPLOY)::run);
        modal.dismissal("Close");
        Runnable deploy = () -> deploy(address.get().strip(), project.get().strip(), seed.get());
        modal.button("Deploy", Question.Role.PRIMARY, deploy).disableProperty().bind(network.runningProperty());
        modal.show();
        outcome.addListener((property, before, now) -> modal.fit());
    }

    private void deploy(String where, String id, boolean seeds) {
        if (!PROJECT_ID.matcher(id).matches()) {
            fail("Enter the id of the project that your app uses with the emulator, such as demo-app.");
            return;
        }
        outcome.set(List.of(Notice.accent(seeds ? "Loading the rules and the sample data…" : "Loading the rules…")));
        Consumer<List<Notice>> done = notices -> {
            bench.settings().update(old -> old.withEmulatorAddress(where).withEmulatorProject(id));
            outcome.set(notices);
        };
        network.start(() -> load(where, id, seeds), done, this::fail);
    }

    private List<Notice> load(String where, String id, boolean seeds) throws EmulatorException, InterruptedException {
        Model model = shipment.review().model();
        EmulatorAddress emulator = EmulatorAddress.parse(where);
        List<Notice> notices = new ArrayList<>();
        notices.add(Notice.success("The rules of " + model.name() + " are in force for " + id + " at " + where
                + ". The emulator needs no indexes."));
        new EmulatorClient(emulator, id)
                .loadRules(shipment.rules())
                .forEach(warning -> notices.add(Notice.warning(warning.describe())));
        if (seeds) {
            SampleData seeded = SampleUpload.toEmulator(model, emulator, id);
            notices.add(Notice.success("Wrote " + seeded.describe()));
            seeded.gaps().forEach(gap -> notices.add(Notice.warning(gap.describe())));
        }
        return notices;
    }

    private void fail(String problem) {
        outcome.set(List.of(Notice.danger(problem)));
    }
}
