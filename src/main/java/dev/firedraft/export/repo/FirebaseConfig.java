package dev.firedraft.export.repo;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Database;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a folder's {@code firebase.json} says about Firestore.
 *
 * @param entries in the file's order; one where {@code firestore} is an object
 */
public record FirebaseConfig(Form form, List<Entry> entries) {
    public static final String FILE_NAME = "firebase.json";
    public static final String DEFAULT_RULES = "firestore.rules";
    public static final String DEFAULT_INDEXES = "firestore.indexes.json";

    private static final FirebaseConfig EMPTY = new FirebaseConfig(Form.ABSENT, List.of());

    /** What the key {@code firestore} holds. */
    public enum Form {
        ABSENT,
        OBJECT,
        ARRAY
    }

    /**
     * The configuration of one database, or of a target's.
     *
     * @param databases their ids; empty for a target that {@code .firebaserc} does not define
     * @param rules the rules file, relative to the folder and known to lie inside it; likewise {@code indexes}
     */
    public record Entry(
            List<String> databases,
            @Nullable String target,
            @Nullable Path rules,
            @Nullable Path indexes,
            @Nullable String location,
            @Nullable Edition edition,
            @Nullable String dataAccessMode,
            List<String> predeploy) {
        static final Entry NONE = new Entry(List.of(), null, null, null, null, null, null, List.of());

        /** Whether it asks for another database than the one that the Firebase CLI creates unasked. */
        boolean statesCreation() {
            return edition == Edition.ENTERPRISE || (location != null && !location.equals(Database.DEFAULT.location()));
        }

        Stream<Path> files() {
            return Stream.concat(Stream.ofNullable(rules), Stream.ofNullable(indexes));
        }
    }

    /** Has no entries where the folder has no such file. Targets are looked up in its {@code .firebaserc}. */
    public static FirebaseConfig read(Path folder) throws FileProblem {
        Path file = folder.resolve(FILE_NAME);
        return Files.notExists(file) ? EMPTY : of(folder, JsonFile.read(file));
    }

    static FirebaseConfig of(Path folder, JsonFile file) throws FileProblem {
        Cursor firestore = file.root().get("firestore");
        if (!firestore.isPresent()) {
            return EMPTY;
        }
        if (firestore.node().isArray()) {
            boolean hasTargets = firestore.node().valueStream().anyMatch(entry -> entry.has("target"));
            FirebaseRc rc = hasTargets ? FirebaseRc.read(folder) : FirebaseRc.EMPTY;
            return new FirebaseConfig(Form.ARRAY, firestore.list(entry -> listed(folder, entry, rc)));
        }
        if (!firestore.node().isObject()) {
            throw firestore.expected("an object or a list");
        }
        String database = requireNonNullElse(text(firestore.get("database")), Database.DEFAULT.id());
        return new FirebaseConfig(Form.OBJECT, List.of(entry(folder, firestore, List.of(database), null)));
    }

    /** The first entry that configures this database. */
    public Optional<Entry> entryFor(String databaseId) {
        return Lists.first(entries, entry -> entry.databases().contains(databaseId));
    }

    /** Whether a path stays inside the folder once every link is followed. */
    static boolean isInside(Path folder, Path file) throws FileProblem {
        return AtomicFiles.destination(folder.resolve(file)).startsWith(AtomicFiles.destination(folder));
    }

    private static Entry listed(Path folder, Cursor at, FirebaseRc rc) throws FileProblem {
        String target = text(at.get("target"));
        if (target != null) {
            return entry(folder, at, rc.databases(target), target);
        }
        String database = text(at.get("database"));
        if (database == null) {
            throw at.problem("In a list, each \"firestore\" entry needs a \"database\" or a \"target\".");
        }
        return entry(folder, at, List.of(database), null);
    }

    private static Entry entry(Path folder, Cursor at, List<String> databases, @Nullable String target)
            throws FileProblem {
        String edition = text(at.get("edition"));
        return new Entry(
                databases,
                target,
                path(folder, at.get("rules")),
                path(folder, at.get("indexes")),
                text(at.get("location")),
                EnumUtils.getEnumIgnoreCase(Edition.class, edition),
                text(at.get("dataAccessMode")),
                commands(at.get("predeploy")));
    }

    private static List<String> commands(Cursor at) throws FileProblem {
        return at.node().isTextual() ? List.of(at.text()) : at.list(Cursor::text);
    }

    private static @Nullable Path path(Path folder, Cursor at) throws FileProblem {
        String written = text(at);
        if (written == null) {
            return null;
        }
        try {
            // A file written on Windows may use its separator.
            Path base = folder.toAbsolutePath().normalize();
            Path file = base.relativize(base.resolve(written.replace('\\', '/')).normalize());
            if (!isInside(folder, file)) {
                throw at.problem(Json.quote(written) + " leads outside the folder, and Firedraft stays inside it.");
            }
            return file;
        } catch (IllegalArgumentException e) {
            throw at.problem(Json.quote(written) + " is not a path that this system can use.");
        }
    }

    /** The Firebase CLI takes an empty text for a missing one. */
    private static @Nullable String text(Cursor at) throws FileProblem {
        return at.textOrEmpty().isEmpty() ? null : at.text();
    }
}
