package dev.firedraft.ui.ship;

import dev.firedraft.code.folder.FileChange;
import dev.firedraft.export.repo.ExportPlan;
import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.export.repo.RepoExport;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.repo.Stricter;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Previews an export of rules and indexes. */
record RulesPreview(Shipment shipment) implements Preview.Maker {
    @Override
    public Preview of(Path folder, boolean prune, boolean force) throws FileProblem {
        ExportPlan plan =
                RepoExport.plan(folder, shipment.review(), new RepoExport.Options(prune, force, shipment.parts()));
        Worker.Job<String> write = () -> {
            plan.apply();
            return "Exported " + Lists.join(plan.changed(), PlannedFile::name, ", ") + " to " + folder + ".";
        };
        return new Preview(
                Lists.map(plan.files(), RulesPreview::file),
                plan.diff(),
                notices(plan),
                !plan.kept().isEmpty() || !plan.pruned().isEmpty(),
                !plan.needsForce().isEmpty(),
                write);
    }

    private static Preview.File file(PlannedFile file) {
        return new Preview.File(
                file.name(),
                file.oldText() == null
                        ? FileChange.Kind.NEW
                        : file.changes() ? FileChange.Kind.CHANGED : FileChange.Kind.UNCHANGED);
    }

    private List<Notice> notices(ExportPlan plan) {
        List<Notice> all = new ArrayList<>(Lists.map(plan.needsForce(), Notice::danger));
        all.addAll(shipment.doubts());
        plan.rules()
                .map(rules ->
                        Stricter.in(rules, shipment.review().model().database().id()))
                .filter(stricter -> !stricter.isEmpty())
                .ifPresent(stricter -> all.add(Notice.warning(Preview.listed(Stricter.HEADING, stricter))));
        plan.warnings().forEach(warning -> all.add(Notice.warning(warning)));
        if (!plan.kept().isEmpty()) {
            all.add(Notice.accent(Preview.listed("Kept, though the model does not need them:", plan.kept())));
        }
        if (!plan.pruned().isEmpty()) {
            all.add(Notice.warning(Preview.listed("Removed from the index file:", plan.pruned())));
        }
        return all;
    }
}
