package dev.firedraft.ui.ship;

import dev.firedraft.export.repo.ExportPlan;
import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.export.repo.RepoExport;
import dev.firedraft.importer.repo.Stricter;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The plan of an export into one folder, made again whenever a choice changes. */
final class ExportViewModel {
    private static final int MOST_LISTED = 6;

    /** A plan with its difference and what it makes stricter, which are slow to work out. */
    record Planned(ExportPlan plan, String difference, List<String> stricter) {}

    private final Shipment shipment;
    private final Worker disk;
    final ObjectProperty<Path> folder;
    final ObjectProperty<Set<Part>> parts;
    final BooleanProperty prune = new SimpleBooleanProperty();
    final BooleanProperty force = new SimpleBooleanProperty();
    /** The last plan that was made; empty where none could be. */
    final ObjectProperty<Optional<Planned>> planned = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    /** False too while the plan on show is not yet that of the choices made. */
    final BooleanProperty canExport = new SimpleBooleanProperty();

    private int requests;

    ExportViewModel(Shipment shipment, Path first, Worker disk) {
        this.shipment = shipment;
        this.disk = disk;
        folder = new SimpleObjectProperty<>(first);
        folder.addListener((property, before, now) -> startOver(List.of()));
        parts = new SimpleObjectProperty<>(shipment.parts());
        parts.addListener((property, before, now) -> startOver(List.of()));
        prune.addListener((property, before, now) -> plan(List.of()));
        force.addListener((property, before, now) -> plan(List.of()));
        plan(List.of());
    }

    /** Writes the plan that is on show. If the folder has changed since, it writes nothing and plans again. */
    void export(Consumer<String> done) {
        ExportPlan plan = planned.get().orElseThrow().plan();
        canExport.set(false);
        Worker.Job<String> write = () -> {
            plan.apply();
            return "Exported " + Lists.join(plan.changed(), PlannedFile::name, ", ") + " to " + plan.folder() + ".";
        };
        disk.call(write, done, problem -> startOver(List.of(Notice.danger(problem))));
    }

    /** Leave to remove or replace something holds only for what the user saw. */
    private void startOver(List<Notice> first) {
        prune.set(false);
        force.set(false);
        plan(first);
    }

    private void plan(List<Notice> first) {
        int request = ++requests;
        Path target = folder.get();
        RepoExport.Options options = new RepoExport.Options(prune.get(), force.get(), parts.get());
        Review review = shipment.review();
        canExport.set(false);
        disk.call(
                () -> {
                    ExportPlan plan = RepoExport.plan(target, review, options);
                    return new Planned(
                            plan,
                            plan.diff(),
                            plan.rules()
                                    .map(rules -> Stricter.in(
                                            rules, review.model().database().id()))
                                    .orElse(List.of()));
                },
                made -> {
                    if (request == requests) {
                        planned.set(Optional.of(made));
                        notices.set(Lists.concat(first, noticesOf(made.plan(), made.stricter())));
                        canExport.set(made.plan().drifts() && !made.plan().blocked());
                    }
                },
                problem -> {
                    if (request == requests) {
                        planned.set(Optional.empty());
                        notices.set(List.of(Notice.danger(problem)));
                    }
                });
    }

    private List<Notice> noticesOf(ExportPlan plan, List<String> stricter) {
        List<Notice> all = new ArrayList<>();
        if (!plan.drifts()) {
            all.add(Notice.success("The files match the model, so there is nothing to write."));
        }
        plan.needsForce().forEach(loss -> all.add(Notice.danger(loss)));
        all.addAll(shipment.doubts());
        if (!stricter.isEmpty()) {
            all.add(Notice.warning(listed(Stricter.HEADING, stricter)));
        }
        plan.warnings().forEach(warning -> all.add(Notice.warning(warning)));
        if (!plan.kept().isEmpty()) {
            all.add(Notice.accent(listed("Kept, though the model does not need them:", plan.kept())));
        }
        if (!plan.pruned().isEmpty()) {
            all.add(Notice.warning(listed("Removed from the index file:", plan.pruned())));
        }
        return all;
    }

    private static String listed(String lead, List<String> entries) {
        int more = entries.size() - MOST_LISTED;
        return lead
                + Lists.join(Lists.take(entries, MOST_LISTED), entry -> "\n• " + entry, "")
                + (more > 0 ? "\nand " + more + " more" : "");
    }
}
