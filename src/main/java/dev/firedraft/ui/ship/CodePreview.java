package dev.firedraft.ui.ship;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.Target;
import dev.firedraft.code.folder.FolderPlan;
import dev.firedraft.code.source.Generated;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Previews what {@code firedraft generate} would do. */
record CodePreview(Target target, Model model) implements Preview.Maker {
    @Override
    public Preview of(Path folder, boolean prune, boolean force) throws FileProblem {
        Generated generated = target.generate(Analysis.of(model, ""));
        FolderPlan plan = new FolderPlan(folder, target, generated.files());
        List<Notice> notices = new ArrayList<>();
        if (!plan.needsForce().isEmpty()) {
            notices.add(Notice.danger(
                    Preview.listed("This export would lose what was written by hand:", plan.needsForce())));
        }
        if (!generated.leftOut().isEmpty()) {
            notices.add(Notice.warning(Preview.listed("Left out:", generated.leftOut())));
        }
        Worker.Job<String> write = () -> {
            plan.apply(force);
            return "Exported the files for " + target.label() + " to " + folder + ".";
        };
        return new Preview(
                Lists.map(plan.files(), file -> new Preview.File(file.name(), file.kind())),
                plan.diff(),
                notices,
                false,
                !plan.needsForce().isEmpty(),
                write);
    }
}
