package dev.firedraft.ui.workbench;

import dev.firedraft.files.model.LoadedModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The version of a file that the open model started from.
 *
 * @param file null for a model that has never been saved
 * @param digest of the file as it was read or written
 */
public record Origin(@Nullable Path file, String digest) {
    public static final Origin UNTITLED = new Origin(null, OnDisk.MISSING);

    public static Origin of(Path file, LoadedModel loaded) {
        return new Origin(file, loaded.digest());
    }
}
