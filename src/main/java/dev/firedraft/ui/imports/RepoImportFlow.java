package dev.firedraft.ui.imports;

import dev.firedraft.importer.Imported;
import dev.firedraft.importer.repo.RepoDrift;
import dev.firedraft.importer.repo.RepoImport;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.control.ChoiceBox;
import org.jspecify.annotations.Nullable;

/** Asks for a Firebase project folder, and for the database where it has several, and shows what is there. */
public final class RepoImportFlow {
    private final Workbench bench;
    private final ImportResult result;
    /** Not the disk's thread, which a large import would keep from saving. */
    private final Worker reader = new Worker();

    public RepoImportFlow(Workbench bench, ImportResult result) {
        this.bench = bench;
        this.result = result;
    }

    public void start() {
        bench.choosers()
                .folder("Choose the folder that holds firebase.json", bench.nearbyFolder())
                .ifPresent(folder ->
                        reader.call(() -> RepoImport.databases(folder), ids -> choose(folder, ids), this::report));
    }

    private void choose(Path folder, List<String> databases) {
        if (databases.size() < 2) {
            askAboutRules(folder, null);
            return;
        }
        ChoiceBox<String> choice = new ChoiceBox<>(FXCollections.observableArrayList(databases));
        choice.setAccessibleText("Database");
        choice.setMaxWidth(Double.MAX_VALUE);
        choice.getSelectionModel().selectFirst();
        Modal modal = bench.modal("Which database?")
                .add(Views.label("This folder configures several, and a model describes one.", "wrap"), choice);
        modal.confirmation("Import", () -> askAboutRules(folder, choice.getValue()));
        modal.show();
    }

    private void askAboutRules(Path folder, @Nullable String database) {
        bench.ask(Question.of(
                        "Who writes the rules from now on?",
                        "Keep your rules, and Firedraft reads that file for every verdict, figure and finding, and never writes it. Or turn them into grants, which you edit here and export.")
                .or("Cancel", Question.Role.CANCEL, () -> {})
                .or("Turn Them into Grants", Question.Role.OTHER, () -> read(() -> RepoImport.of(folder, database)))
                .or(
                        "Keep My Rules",
                        Question.Role.PRIMARY,
                        () -> read(() -> RepoImport.keepingRules(folder, database))));
    }

    private void read(Worker.Job<Imported> job) {
        reader.call(job, imported -> result.show(imported.model().name(), imported, RepoDrift::of), this::report);
    }

    private void report(String problem) {
        bench.ask(Question.notice("Nothing was imported", problem));
    }
}
