package dev.firedraft.ui.ship;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The plan of an export into one folder, made again whenever a choice changes. */
final class ExportViewModel {
    private static final Notice NO_DRIFT = Notice.success("The files match the model, so there is nothing to write.");

    private final ObservableValue<Preview.Maker> maker;
    private final Worker disk;
    final ObjectProperty<Path> folder;
    final BooleanProperty prune = new SimpleBooleanProperty();
    final BooleanProperty force = new SimpleBooleanProperty();
    /** The last plan that was made; empty where none could be. */
    final ObjectProperty<Optional<Preview>> planned = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    /** False too while the plan on show is not yet that of the choices made. */
    final BooleanProperty canExport = new SimpleBooleanProperty();

    private int requests;

    ExportViewModel(ObservableValue<Preview.Maker> maker, Path first, Worker disk) {
        this.maker = maker;
        this.disk = disk;
        folder = new SimpleObjectProperty<>(first);
        folder.addListener((property, before, now) -> startOver(List.of()));
        maker.addListener((property, before, now) -> startOver(List.of()));
        prune.addListener((property, before, now) -> plan(List.of()));
        force.addListener((property, before, now) -> plan(List.of()));
        plan(List.of());
    }

    /** Writes the plan that is on show. If the folder has changed since, it writes nothing and plans again. */
    void export(Consumer<String> done) {
        canExport.set(false);
        disk.call(planned.get().orElseThrow().write(), done, problem -> startOver(List.of(Notice.danger(problem))));
    }

    /** Leave to remove or replace something holds only for what the user saw. */
    private void startOver(List<Notice> first) {
        prune.set(false);
        force.set(false);
        plan(first);
    }

    private void plan(List<Notice> first) {
        int request = ++requests;
        Preview.Maker chosen = maker.getValue();
        Path target = folder.get();
        boolean prunes = prune.get();
        boolean forces = force.get();
        canExport.set(false);
        disk.call(
                () -> chosen.of(target, prunes, forces),
                made -> {
                    if (request == requests) {
                        planned.set(Optional.of(made));
                        notices.set(
                                Lists.concat(made.drifts() ? first : Lists.append(first, NO_DRIFT), made.notices()));
                        canExport.set(made.drifts() && (forces || !made.offersForce()));
                    }
                },
                problem -> {
                    if (request == requests) {
                        planned.set(Optional.empty());
                        notices.set(List.of(Notice.danger(problem)));
                    }
                });
    }
}
