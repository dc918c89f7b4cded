package dev.firedraft.ui.outline;

import dev.firedraft.finding.Severity;
import dev.firedraft.ui.session.Selection;
import org.jspecify.annotations.Nullable;

/** One line of the outline. */
sealed interface OutlineRow {
    record Heading(String name, String figures) implements OutlineRow {}

    /** Stands in an empty section, and runs the command that fills it. */
    record Invitation(String text, String command) implements OutlineRow {}

    /**
     * A collection or an access pattern.
     *
     * @param depth 0 at the root
     * @param worst of its errors and warnings; null for none
     */
    record Part(
            Selection selection,
            String name,
            String figure,
            int depth,
            Branch branch,
            @Nullable Severity worst) implements OutlineRow {}

    enum Branch {
        OPEN,
        CLOSED,
        LEAF
    }
}
