package dev.firedraft.ui.imports;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.database.sample.SampleSource;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.live.ProjectChoice;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.workbench.Workbench;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ProgressBar;

/** Asks which database to sample and with how many reads, and shows the reading. */
public record DatabaseImportDialog(Workbench bench, ImportResult result) {
    private static final String PURPOSE =
            "Infers collections, fields and sizes from a sample of the documents. No stored value goes into the model.";

    public void fromEmulator() {
        StringProperty address = new SimpleStringProperty(bench.settings().get().emulatorAddress());
        StringProperty project = new SimpleStringProperty(bench.settings().get().emulatorProject());
        DatabaseImportViewModel sampling = new DatabaseImportViewModel(() -> SampleSource.Emulator.of(
                EmulatorAddress.parse(address.get().strip()), project.get().strip()));
        Modal modal = modal("Import from an emulator");
        modal.addField("Emulator address", address).setPromptText("HOST:PORT");
        modal.addField("Project id", project);
        address.subscribe(text -> sampling.check());
        project.subscribe(text -> sampling.check());
        show(modal, sampling);
    }

    public void fromLiveDatabase() {
        ProjectChoice choice = new ProjectChoice(bench);
        choice.useModelsDatabase();
        choice.prepare(() -> {
            DatabaseImportViewModel sampling = new DatabaseImportViewModel(
                    () -> new SampleSource.Live(choice.target(), bench.live(), choice.keyFile()));
            Modal modal = modal("Import from a live database");
            choice.addTo(modal);
            choice.onChange(sampling::check);
            show(modal, sampling);
        });
    }

    private Modal modal(String heading) {
        return bench.modal(heading).addRemark(PURPOSE);
    }

    private void show(Modal modal, DatabaseImportViewModel sampling) {
        modal.addField("Most reads", sampling.budget);
        ProgressBar bar = Nodes.progressBar("Reads made");
        bar.progressProperty().bind(sampling.spent);
        bar.visibleProperty().bind(sampling.reading);
        modal.add(Notice.list(sampling.notices), bar);
        modal.choice("Cancel", Question.Role.CANCEL, sampling::cancel);
        Runnable read = () -> sampling.read((source, imported) -> {
            modal.close();
            remember(source);
            result.show(source.project(), imported, Drift::ofDatabase);
        });
        modal.button("Read", Question.Role.PRIMARY, read).disableProperty().bind(sampling.canRead.not());
        modal.show();
        sampling.notices.subscribe(notices -> modal.fit());
    }

    private void remember(SampleSource source) {
        if (source instanceof SampleSource.Emulator emulator) {
            bench.settings()
                    .update(preferences -> preferences
                            .withEmulatorAddress(emulator.address().toString())
                            .withEmulatorProject(emulator.project()));
        }
    }
}
