package dev.firedraft.ui.imports;

import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.database.DatabaseImport;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.importer.database.sample.SampleSource;
import dev.firedraft.importer.database.sample.Sampler;
import dev.firedraft.live.LiveException;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.BackgroundTask;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The reading of a database's sample: what it will cost, how far it is, and what it found. */
final class DatabaseImportViewModel {
    /** The database that the dialog's boxes name at this moment. It asks nothing of the network. */
    interface Source {
        SampleSource get() throws EmulatorException, LiveException.BadSetting;
    }

    private record Request(SampleSource source, int budget) {}

    private final Source source;
    private final BackgroundTask task = new BackgroundTask();
    private final ObjectProperty<Optional<Request>> request = new SimpleObjectProperty<>(Optional.empty());

    final StringProperty budget = new SimpleStringProperty(String.valueOf(Sampler.DEFAULT_BUDGET));
    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    /** How much of the budget is spent, from 0 to 1. */
    final DoubleProperty spent = new SimpleDoubleProperty();

    final ReadOnlyBooleanProperty reading = task.runningProperty();
    final BooleanBinding canRead = request.isNotEqualTo(Optional.empty()).and(reading.not());

    DatabaseImportViewModel(Source source) {
        this.source = source;
        budget.subscribe(text -> check());
    }

    /** Says what reading would do with the boxes as they are, which ends a reading of anything else. */
    void check() {
        task.abandon();
        request.set(Optional.empty());
        String typed = budget.get().replaceAll("[,\\s]", "");
        if (!typed.matches("\\d{1,9}") || Integer.parseInt(typed) < Sampler.LEAST_BUDGET) {
            tell(Notice.warning(
                    "The budget is a whole number of reads, from " + Sampler.LEAST_BUDGET + " to 999,999,999."));
            return;
        }
        try {
            Request next = new Request(source.get(), Integer.parseInt(typed));
            request.set(Optional.of(next));
            tell(Notice.accent(next.source().warning(next.budget())));
        } catch (EmulatorException | LiveException.BadSetting wrong) {
            tell(Notice.warning(String.valueOf(wrong.getMessage())));
        }
    }

    void read(BiConsumer<SampleSource, Imported> done) {
        Request shown = request.get().orElseThrow();
        SampleSource database = shown.source();
        Consumer<Imported> finish = imported -> {
            if (imported.model().collections().isEmpty()) {
                tell(Notice.warning("No collection was found in " + database.project() + ". Check the project's id."));
            } else {
                done.accept(database, imported);
            }
        };
        show("Connecting…", 0);
        task.start(() -> sample(database, shown.budget()), finish, problem -> tell(Notice.danger(problem)));
    }

    private Imported sample(SampleSource database, int most) throws Exception {
        DatabaseSample sample = database.sample(most, (collection, reads) -> {
            String after = Figures.number(reads) + " of " + Figures.count(most, "read");
            task.report(() -> show("Reading " + collection + ", after " + after + "…", (double) reads / most));
        });
        return DatabaseImport.of(sample, database.project(), database.database());
    }

    void cancel() {
        task.abandon();
    }

    private void show(String progress, double share) {
        spent.set(share);
        tell(Notice.accent(progress));
    }

    private void tell(Notice notice) {
        notices.set(List.of(notice));
    }
}
