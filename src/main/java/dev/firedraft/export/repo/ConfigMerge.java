package dev.firedraft.export.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.firedraft.export.repo.FirebaseConfig.Entry;
import dev.firedraft.export.repo.FirebaseConfig.Form;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.JsonDraft;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Database;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds a database's files through {@code firebase.json}, and adds to that file what it lacks. */
final class ConfigMerge {
    private static final String KEY = "firestore";

    /** The new {@code firebase.json} and the two files that it names for the database. */
    record Result(
            PlannedFile file,
            @Nullable Path rules,
            @Nullable Path indexes) {}

    /**
     * Which files get a name where the entry has none.
     *
     * @param kept the team's own rules, where they lie in the folder
     */
    record Names(boolean rules, @Nullable Path kept, boolean indexes) {}

    private ConfigMerge() {}

    static Result merge(Path folder, Database database, boolean listens, Names wanted, ExportNotes notes)
            throws FileProblem {
        RepoFile file = RepoFile.read(folder, Path.of(FirebaseConfig.FILE_NAME));
        String text = file.content().orElse("{}\n");
        FirebaseConfig config =
                FirebaseConfig.of(folder, JsonFile.parse(file.path().toString(), text.getBytes(UTF_8)));
        Optional<Entry> found = config.entryFor(database.id());
        JsonDraft draft = JsonDraft.of(text);
        CreationKeys creation = new CreationKeys(database, listens, notes);
        JsonDraft entry =
                found.isPresent() ? open(draft, config, found.get(), creation) : add(draft, config, database, creation);
        // The first entry is the one that gets created, whichever database is deployed.
        if (config.form() == Form.ARRAY && !config.entries().isEmpty()) {
            Entry first = config.entries().get(0);
            boolean isOther = !found.equals(Optional.of(first)) && first.target() == null;
            if (isOther && first.edition() == Edition.ENTERPRISE && first.dataAccessMode() == null) {
                creation.clearFromOther(draft.open(KEY).open(0), first);
            }
        }
        Path rules = found.map(Entry::rules)
                .orElseGet(() -> wanted.kept() != null
                        ? name(
                                entry,
                                "rules",
                                FilenameUtils.separatorsToUnix(wanted.kept().toString()))
                        : wanted.rules()
                                ? name(entry, "rules", freeName(FirebaseConfig.DEFAULT_RULES, config, database))
                                : null);
        Path indexes = found.map(Entry::indexes)
                .orElseGet(() -> wanted.indexes()
                        ? name(entry, "indexes", freeName(FirebaseConfig.DEFAULT_INDEXES, config, database))
                        : null);
        if (found.isPresent()) {
            warnOfDifferences(found.get(), config, database, notes);
        } else {
            for (Entry unknown :
                    Lists.filter(config.entries(), other -> other.databases().isEmpty())) {
                notes.warn("firebase.json names the target " + unknown.target()
                        + ", which .firebaserc does not define. The database " + database.id()
                        + " gets an entry of its own.");
            }
        }
        if (JsonDraft.countComments(draft.text()) < JsonDraft.countComments(text)) {
            notes.requireForce(
                    "firebase.json has comments on a location or an edition that a list may not hold, or beside"
                            + " that list's entry. A forced export removes them.");
        }
        return new Result(file.becoming(draft.text()), rules, indexes);
    }

    private static JsonDraft open(JsonDraft draft, FirebaseConfig config, Entry found, CreationKeys creation) {
        if (config.form() == Form.ARRAY) {
            int position = config.entries().indexOf(found);
            // A target's databases differ from one project to the next, and the Firebase CLI creates none of them.
            if (found.target() != null) {
                return draft.open(KEY).open(position);
            }
            if (config.entries().size() > 1 || !(creation.needsKeys() || found.statesCreation())) {
                JsonDraft entry = draft.open(KEY).open(position);
                creation.clearFrom(entry, found, position == 0);
                return entry;
            }
            draft.unwrapList(KEY);
        }
        creation.stateIn(draft.open(KEY), found, config.form() == Form.ARRAY);
        return draft.open(KEY);
    }

    /**
     * A named database goes in a list, because older Firebase CLIs deploy the object form to the default database,
     * unless it needs the keys that only the object form may have.
     */
    private static JsonDraft add(JsonDraft draft, FirebaseConfig config, Database database, CreationKeys creation) {
        boolean named = !database.id().equals(Database.DEFAULT.id());
        Json withId = Json.object().put("database", database.id()).build();
        if (config.entries().isEmpty() && (creation.needsKeys() || (!named && config.form() == Form.ABSENT))) {
            draft.put(KEY, named ? withId : Json.object().build());
            creation.stateIn(draft.open(KEY), Entry.NONE, true);
            return draft.open(KEY);
        }
        if (config.form() == Form.OBJECT) {
            Entry other = config.entries().get(0);
            draft.open(KEY).put("database", Json.of(other.databases().get(0)));
            creation.clearFromOther(draft.open(KEY), other);
            draft.wrapInList(KEY);
        }
        JsonDraft list = draft.openList(KEY);
        list.insert(list.size(), withId);
        JsonDraft entry = list.open(list.size() - 1);
        creation.clearFrom(entry, Entry.NONE, list.size() == 1);
        return entry;
    }

    private static Path name(JsonDraft entry, String key, String fileName) {
        entry.put(key, Json.of(fileName));
        return Path.of(fileName);
    }

    /** The usual name, or where another database has it, one with this database's id in it. */
    private static String freeName(String usual, FirebaseConfig config, Database database) {
        String id = database.id().replaceAll("[^A-Za-z0-9_-]", "");
        String name = usual;
        for (int attempt = 1; isTaken(name, config); attempt++) {
            name = usual.replace("firestore.", "firestore." + id + (attempt == 1 ? "" : "-" + attempt) + ".");
        }
        return name;
    }

    private static boolean isTaken(String name, FirebaseConfig config) {
        // Windows and macOS do not tell names apart by case.
        return config.entries().stream()
                .flatMap(Entry::files)
                .anyMatch(file -> file.toString().equalsIgnoreCase(name));
    }

    private static void warnOfDifferences(Entry entry, FirebaseConfig config, Database database, ExportNotes notes) {
        if (entry.location() != null && !entry.location().equals(database.location())) {
            notes.warn("firebase.json puts the database in " + entry.location() + ", but the model is priced for "
                    + database.location() + ".");
        }
        if (entry.edition() != null && entry.edition() != database.edition()) {
            notes.warn("firebase.json asks for the " + Words.of(entry.edition()) + " edition, but the model is for the "
                    + Words.of(database.edition()) + " edition.");
        }
        if (Lists.filter(config.entries(), other -> other.databases().contains(database.id()))
                        .size()
                > 1) {
            notes.warn("firebase.json has several entries for the database " + database.id()
                    + ". The export follows the first.");
        }
        String sharing = config.entries().stream()
                .filter(other -> other.equals(entry)
                        || other.files().anyMatch(entry.files().toList()::contains))
                .flatMap(other -> other.databases().stream())
                .filter(id -> !id.equals(database.id()))
                .distinct()
                .collect(joining(", "));
        if (!sharing.isEmpty()) {
            notes.warn("firebase.json deploys the same files to " + sharing + ", so this export applies there too.");
        }
    }
}
