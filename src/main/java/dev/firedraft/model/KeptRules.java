package dev.firedraft.model;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A model's {@code rulesFile}: rules that a team writes by hand. Two are equal if they name one file, since a change to its text is no change to the model.
 *
 * @param path as the model has it, relative to the model's own file
 * @param file where that leads; null for a model that is in no folder
 * @param problem why the file could not be read; empty where {@code text} has it
 */
public record KeptRules(String path, @Nullable Path file, String text, String problem) {
    public static KeptRules named(String path) {
        return new KeptRules(
                path, null, "", "The model is in no folder yet, so this path leads nowhere. Save the model.");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeptRules rules
                && Objects.equals(file, rules.file)
                && (file != null || path.equals(rules.path));
    }

    @Override
    public int hashCode() {
        return Objects.requireNonNullElse(file, path).hashCode();
    }

    /** Whether it is the same file with the same content, under the same name. */
    public boolean isSameVersion(KeptRules other) {
        return equals(other) && path.equals(other.path) && text.equals(other.text) && problem.equals(other.problem);
    }
}
