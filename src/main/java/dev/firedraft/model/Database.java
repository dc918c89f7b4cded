package dev.firedraft.model;

import dev.firedraft.firestore.Edition;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The database that a model is designed for.
 *
 * @param dailyBackups the days for which each daily backup is kept; null for none
 * @param weeklyBackups the same for weekly backups
 */
@RecordBuilder
public record Database(
        String id,
        Edition edition,
        String location,
        boolean pointInTimeRecovery,
        @Nullable Amount dailyBackups,
        @Nullable Amount weeklyBackups)
        implements DatabaseBuilder.With {
    public static final Database DEFAULT = new Database("(default)", Edition.STANDARD, "nam5", false, null, null);
}
