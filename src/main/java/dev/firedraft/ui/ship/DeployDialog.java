package dev.firedraft.ui.ship;

import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.workbench.Workbench;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.CheckBox;

/** Loads the rules into an emulator, and stays open to say how that went. */
public final class DeployDialog {
    private DeployDialog() {}

    public static void start(Workbench bench) {
        Shipment.prepare(
                bench,
                "deployed",
                shipment -> show(
                        withLiveProject(bench.dialogs().modal("Deploy"), bench),
                        shipment,
                        new EmulatorTarget(shipment, bench.settings())));
    }

    private static Modal withLiveProject(Modal modal, Workbench bench) {
        modal.choice(new Question.Choice(
                "Live Project…", Question.Role.OTHER, bench.commands().named(LiveDialog.DEPLOY)::run));
        return modal;
    }

    private static void show(Modal modal, Shipment shipment, EmulatorTarget emulator) {
        modal.add(Views.label(
                "Replaces the rules of one project in a running Firestore emulator. Sample data replaces only documents at the same paths.",
                "muted",
                "wrap"));
        modal.addField("Emulator address", emulator.address).setPromptText("HOST:PORT");
        modal.addField("Project id", emulator.project);
        CheckBox seed = new CheckBox("Also write sample data");
        seed.selectedProperty().bindBidirectional(emulator.seed);
        modal.add(seed);
        modal.add(Notice.list(new SimpleObjectProperty<>(shipment.doubts())), Notice.list(emulator.outcome));
        modal.dismissal("Close");
        modal.button("Deploy", Question.Role.PRIMARY, emulator::deploy)
                .disableProperty()
                .bind(emulator.running);
        modal.show();
        emulator.outcome.addListener((property, before, now) -> modal.fit());
    }
}
