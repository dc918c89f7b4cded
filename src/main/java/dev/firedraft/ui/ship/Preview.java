package dev.firedraft.ui.ship;

import dev.firedraft.code.folder.FileChange;
import dev.firedraft.files.FileProblem;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.Worker;
import java.nio.file.Path;
import java.util.List;

/**
 * What an export would do to a folder, as its dialog shows it.
 *
 * @param notices the worst first
 * @param write does it, and says what it did
 */
record Preview(
        List<File> files,
        String difference,
        List<Notice> notices,
        boolean offersPrune,
        boolean offersForce,
        Worker.Job<String> write) {
    private static final int MOST_LISTED = 6;

    record File(String name, FileChange.Kind kind) {}

    /** Called off the UI thread. */
    interface Maker {
        Preview of(Path folder, boolean prune, boolean force) throws FileProblem;
    }

    boolean drifts() {
        return Lists.any(files, file -> file.kind() != FileChange.Kind.UNCHANGED);
    }

    static String listed(String lead, List<String> entries) {
        int more = entries.size() - MOST_LISTED;
        return lead
                + Lists.join(Lists.take(entries, MOST_LISTED), entry -> "\n• " + entry, "")
                + (more > 0 ? "\nand " + more + " more" : "");
    }
}
