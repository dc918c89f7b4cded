package dev.firedraft.export.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.files.json.JsonFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A folder's {@code .firebaserc}.
 *
 * @param aliases project ids by alias, in the file's order
 */
public record FirebaseRc(Map<String, String> aliases, List<Target> targets) {
    public static final String FILE_NAME = ".firebaserc";
    public static final FirebaseRc EMPTY = new FirebaseRc(Map.of(), List.of());

    /** A name for some of one project's Firestore databases. */
    public record Target(String projectId, String name, List<String> databases) {}

    /** Empty where the folder has no such file. */
    public static FirebaseRc read(Path folder) throws FileProblem {
        Path file = folder.resolve(FILE_NAME);
        if (Files.notExists(file)) {
            return EMPTY;
        }
        Cursor root = JsonFile.read(file).root();
        List<Target> targets = new ArrayList<>();
        for (Cursor project : root.get("targets").members(project -> project)) {
            targets.addAll(project.get("firestore")
                    .members(target -> new Target(project.key(), target.key(), target.list(Cursor::text))));
        }
        return new FirebaseRc(root.get("projects").map(Cursor::text), List.copyOf(targets));
    }

    /** The project that an alias stands for; anything else is taken for a project id, as the Firebase CLI does. */
    public String projectId(String aliasOrId) {
        return aliases.getOrDefault(aliasOrId, aliasOrId);
    }

    public Optional<String> defaultProject() {
        return Optional.ofNullable(aliases.get("default"));
    }

    /** The databases that a target names in any project, those of the default project first. */
    public List<String> databases(String target) {
        return targets.stream()
                .filter(candidate -> candidate.name().equals(target))
                .sorted(Comparator.comparing(candidate -> !defaultProject().equals(Optional.of(candidate.projectId()))))
                .flatMap(candidate -> candidate.databases().stream())
                .distinct()
                .toList();
    }
}
