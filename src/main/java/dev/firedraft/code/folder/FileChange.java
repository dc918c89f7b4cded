package dev.firedraft.code.folder;

import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.export.repo.RepoFile;

/**
 * What becomes of one file.
 *
 * @param file its new text is empty where it is removed
 */
public record FileChange(PlannedFile file, Kind kind) {
    public enum Kind {
        NEW,
        CHANGED,
        UNCHANGED,
        REMOVED
    }

    static FileChange writing(RepoFile file, String text) {
        String old = file.text();
        if (old == null) {
            return new FileChange(file.becoming(text), Kind.NEW);
        }
        return old.replace("\r\n", "\n").equals(text.replace("\r\n", "\n"))
                ? new FileChange(file.becoming(old), Kind.UNCHANGED)
                : new FileChange(file.becoming(text), Kind.CHANGED);
    }

    public String name() {
        return file.name();
    }

    public boolean changes() {
        return kind != Kind.UNCHANGED;
    }

    public String diff() {
        return kind == Kind.REMOVED ? file.diff().replace("\n+++ b/" + name(), "\n+++ /dev/null") : file.diff();
    }
}
