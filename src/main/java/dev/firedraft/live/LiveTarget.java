package dev.firedraft.live;

import dev.firedraft.export.repo.FirebaseRc;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** One database of one project. */
public record LiveTarget(String project, String database) {
    /** Older projects have a domain and a colon before the name. */
    private static final Pattern PROJECT = Pattern.compile("[a-z0-9][a-z0-9.:-]*");

    private static final Pattern DATABASE = Pattern.compile("\\(default\\)|[a-z0-9][a-z0-9-]*");

    /** Takes a project id, or an alias in {@code aliases}. */
    public static LiveTarget of(String project, FirebaseRc aliases, String database) throws LiveException.BadSetting {
        if (!DATABASE.matcher(database).matches()) {
            throw new LiveException.BadSetting(
                    "\"" + database
                            + "\" is not a database id, which is (default) or has only lower-case letters, digits and hyphens.");
        }
        return new LiveTarget(projectId(aliases.projectId(project.strip())), database);
    }

    static String projectId(String text) throws LiveException.BadSetting {
        if (!PROJECT.matcher(text).matches()) {
            throw new LiveException.BadSetting(
                    "\"" + text + "\" is not a project id, which has only lower-case letters, digits and hyphens.");
        }
        return text;
    }

    /** The nearest {@code .firebaserc} in or above the first of these folders that has one. */
    public static FirebaseRc aliasesNear(List<Path> folders) throws FileProblem {
        for (Path start : folders) {
            for (Path folder = start.toAbsolutePath().normalize(); folder != null; folder = folder.getParent()) {
                if (Files.isRegularFile(folder.resolve(FirebaseRc.FILE_NAME))) {
                    return FirebaseRc.read(folder);
                }
            }
        }
        return FirebaseRc.EMPTY;
    }

    public boolean isDefaultDatabase() {
        return database.equals(Database.DEFAULT.id());
    }
}
