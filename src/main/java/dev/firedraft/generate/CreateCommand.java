package dev.firedraft.generate;

import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Database;
import dev.firedraft.support.Words;

/** The {@code gcloud} command that creates a database in which a model can run. */
public final class CreateCommand {
    /** Enterprise defaults to the MongoDB API alone, and real-time updates cannot be turned on later. */
    private static final String NATIVE_MODE =
            " --enable-firestore-data-access --no-enable-mongodb-compatible-data-access --enable-realtime-updates";

    private CreateCommand() {}

    /** In backticks, and followed by what to fill in where the id cannot be used. */
    public static String of(String project, Database database) {
        boolean enterprise = database.edition() == Edition.ENTERPRISE;
        boolean unnamed = enterprise && database.id().equals(Database.DEFAULT.id());
        return "`gcloud firestore databases create --project " + word(project) + " --database "
                + (unnamed ? "NEW_ID" : word(database.id())) + " --location " + word(database.location())
                + " --edition " + Words.of(database.edition()) + (enterprise ? NATIVE_MODE : "") + "`"
                + (unnamed ? ", with an id other than (default), which the model then needs too" : "");
    }

    private static String word(String text) {
        return text.matches("[\\w.:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
