package dev.firedraft.ui.imports.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.SideBySide;
import dev.firedraft.importer.sql.SqlDesign;
import dev.firedraft.importer.sql.SqlImport;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.design.Concern;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.text.Encodings;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.BackgroundTask;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Worker;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The files, the user's choices, and the design that follows from them. */
final class SqlImportViewModel {
    record Outcome(SqlImport source, Choices choices, SqlDesign design, SideBySide sides) {
        static Outcome of(SqlImport source, Choices choices) {
            SqlDesign design = source.design(choices);
            return new Outcome(source, choices, design, SideBySide.of(design));
        }
    }

    // A thread of its own, so that a long dump does not hold up the saving of the open model.
    final BackgroundTask reading = new BackgroundTask();
    final StringProperty dump = new SimpleStringProperty("");
    final StringProperty rows = new SimpleStringProperty("");
    final StringProperty queries = new SimpleStringProperty("");
    final StringProperty encoding = new SimpleStringProperty(UTF_8.name());
    final ObjectProperty<List<Notice>> failure = new SimpleObjectProperty<>(List.of());
    /** Holds null until the files have been read. */
    final ObjectProperty<Outcome> outcome = new SimpleObjectProperty<>();
    /** Whether a choice has been made that the outcome does not show yet. */
    final BooleanProperty stale = new SimpleBooleanProperty();

    private final LatestOnly<Outcome> designer = new LatestOnly<>(this::show);
    private Choices choices = Choices.NONE;
    /** The choices made so far hold for the keys that the files still have. */
    void read(Runnable done) {
        List<String> dumps = Stream.of(dump.get(), rows.get())
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        String statements = queries.get().strip();
        Charset charset = Encodings.named(encoding.get()).orElse(null);
        if (charset == null) {
            failure.set(List.of(Notice.danger(Encodings.refusal(encoding.get()))));
            return;
        }
        Choices kept = choices;
        failure.set(List.of());
        Worker.Job<Outcome> job = () -> {
            List<Path> files = new ArrayList<>();
            for (String name : dumps) {
                files.add(path(name));
            }
            return Outcome.of(SqlImport.read(files, statements.isEmpty() ? null : path(statements), charset), kept);
        };
        Consumer<Outcome> show = this::show;
        reading.start(job, show.andThen(read -> done.run()), problem -> failure.set(List.of(Notice.danger(problem))));
    }

    void answer(ForeignKey key, Concern concern, boolean yes) {
        change(choices.answer(key, concern, yes));
    }

    void choose(ForeignKey key, Mapping mapping) {
        change(choices.choose(key, mapping));
    }

    void reset() {
        change(Choices.NONE);
    }

    private void change(Choices changed) {
        choices = changed;
        stale.set(true);
        SqlImport source = outcome.get().source();
        designer.submit(() -> Outcome.of(source, changed));
    }

    private void show(Outcome made) {
        if (made.choices().equals(choices)) {
            outcome.set(made);
            stale.set(false);
        }
    }

    private static Path path(String name) throws FileProblem {
        try {
            return Path.of(name);
        } catch (InvalidPathException wrong) {
            throw new FileProblem(name, "This is not the name of a file.");
        }
    }
}
