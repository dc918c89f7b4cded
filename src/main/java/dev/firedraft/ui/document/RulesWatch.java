package dev.firedraft.ui.document;

import dev.firedraft.files.model.KeptRulesFiles;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.Objects;

/** Follows the model's {@code rulesFile} on disk. It polls, as {@link DiskWatch} does, and the file is small enough to read each time. */
public final class RulesWatch {
    private final Workbench bench;
    private boolean looking;

    public RulesWatch(Workbench bench) {
        this.bench = bench;
    }

    public void look() {
        Model model = bench.model();
        Path file = bench.file().origin().file();
        KeptRules known = model.keptRules();
        if (known == null || looking) {
            return;
        }
        looking = true;
        bench.disk()
                .call(
                        () -> Objects.requireNonNull(
                                KeptRulesFiles.current(model, file).keptRules()),
                        found -> {
                            looking = false;
                            if (known.equals(bench.model().keptRules()) && !known.isSameVersion(found)) {
                                bench.session().reloadRules(found);
                                if (known.equals(found)
                                        && !known.text().equals(found.text())
                                        && found.problem().isEmpty()) {
                                    bench.say(found.path() + " changed on disk, and was loaded again.");
                                }
                            }
                        },
                        bench::say);
    }
}
