package dev.firedraft.ui.live;

import dev.firedraft.export.repo.FirebaseRc;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Which live database is meant, and with which key. It is kept while the model is open, and never saved. */
public final class ProjectChoice {
    private static final FileChoosers.Kind KEY = new FileChoosers.Kind("Key file", ".json");

    private final Workbench bench;
    private final StringProperty project = new SimpleStringProperty("");
    private final StringProperty database = new SimpleStringProperty("");
    private final StringProperty keyFile = new SimpleStringProperty("");
    private FirebaseRc aliases = FirebaseRc.EMPTY;
    private String aliasProblem = "";

    public ProjectChoice(Workbench bench) {
        this.bench = bench;
        bench.session().onOpen(() -> {
            project.set("");
            keyFile.set("");
        });
    }

    /** Reads the {@code .firebaserc} near the model, and then goes on. */
    public void prepare(Runnable next) {
        List<Path> near = bench.file().path().stream().toList();
        bench.disk()
                .call(
                        () -> LiveTarget.aliasesNear(near),
                        found -> prepared(found, "", next),
                        problem -> prepared(FirebaseRc.EMPTY, problem, next));
    }

    private void prepared(FirebaseRc found, String problem, Runnable next) {
        aliases = found;
        aliasProblem = problem;
        if (project.get().isBlank()) {
            project.set(found.defaultProject().orElse(""));
        }
        next.run();
    }

    /** Starts with the model's own database. */
    public void useModelsDatabase() {
        database.set(bench.model().database().id());
    }

    public void addTo(Modal modal) {
        modal.addField("Project id or alias", project);
        if (!aliases.aliases().isEmpty()) {
            String known = Lists.join(
                    List.copyOf(aliases.aliases().entrySet()),
                    alias -> alias.getKey() + " is " + alias.getValue(),
                    ", ");
            modal.addRemark("In " + FirebaseRc.FILE_NAME + ", " + known + ".");
        }
        modal.addField("Database", database);
        Runnable browse = () ->
                bench.chooseFile("Choose a service account's key", KEY).ifPresent(file -> keyFile.set(file.toString()));
        modal.addField("Key file", keyFile, CommandControls.button("Browse…", browse))
                .setPromptText("None: use this machine's Google credentials");
    }

    public void onChange(Runnable action) {
        Stream.of(project, database, keyFile).forEach(text -> text.subscribe((before, now) -> action.run()));
    }

    public LiveTarget target() throws LiveException.BadSetting {
        if (!aliasProblem.isEmpty()) {
            // An alias would be taken for the id of some other project.
            throw new LiveException.BadSetting(aliasProblem);
        }
        if (project.get().isBlank()) {
            throw new LiveException.BadSetting("Enter the project's id.");
        }
        return LiveTarget.of(project.get(), aliases, database.get().strip());
    }

    public @Nullable Path keyFile() throws LiveException.BadSetting {
        try {
            return keyFile.get().isBlank() ? null : Path.of(keyFile.get().strip());
        } catch (InvalidPathException malformed) {
            throw new LiveException.BadSetting("Give the path of the key file.");
        }
    }
}
