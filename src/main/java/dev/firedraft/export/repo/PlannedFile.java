package dev.firedraft.export.repo;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.Patch;
import dev.firedraft.files.FileProblem;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One file before and after an export.
 *
 * @param name its path in the folder, with forward slashes
 * @param oldText null where the export creates it
 */
public record PlannedFile(Path path, String name, @Nullable String oldText, String newText) {
    private static final int CONTEXT_LINES = 3;

    public boolean changes() {
        return !newText.equals(oldText);
    }

    /** Refuses where the file is no longer what the plan was made from. */
    public void requireAsPlanned() throws FileProblem {
        if (!Objects.equals(RepoFile.currentText(path), oldText)) {
            throw new FileProblem(
                    path.toString(),
                    "The file has changed since the export was planned, so nothing was written. Export again.");
        }
    }

    /** A unified diff with LF line endings; empty where no line changes. */
    public String diff() {
        List<String> before = lines(requireNonNullElse(oldText, ""));
        Patch<String> patch = DiffUtils.diff(before, lines(newText), new MyersDiffWithLinearSpace<>());
        List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(
                oldText == null ? null : "a/" + name, "b/" + name, before, patch, CONTEXT_LINES);
        // This algorithm is the one that is quick on a large new file, but it mixes added and removed lines.
        StringBuilder diff = new StringBuilder();
        StringBuilder added = new StringBuilder();
        for (String line : lines) {
            if (!line.startsWith("+") && !line.startsWith("-")) {
                diff.append(added);
                added.setLength(0);
            }
            (line.startsWith("+") ? added : diff).append(line).append('\n');
        }
        return diff.append(added).toString();
    }

    /** A last line without a line break carries the note that {@code patch} and {@code git apply} expect. */
    private static List<String> lines(String text) {
        List<String> lines = text.lines().toList();
        int last = lines.size() - 1;
        return text.isEmpty() || text.endsWith("\n")
                ? lines
                : Lists.replace(lines, last, lines.get(last) + "\n\\ No newline at end of file");
    }
}
