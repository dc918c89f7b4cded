package dev.firedraft.generate.rules;

import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.condition.ParsedRules;
import dev.firedraft.rules.condition.RuleStatements;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model's security rules.
 *
 * @param text a whole {@code firestore.rules} file
 * @param fatal the findings for which Firestore would refuse the file, or valid requests. No waiver helps there
 * @param findings those, and what else the file could not hold; faults of the grants themselves come from {@link AccessJudge}
 * @param costs one for each operation that clients have on each collection
 */
public record GeneratedRules(
        String text, List<Finding> fatal, List<Finding> findings, List<Unenforced> unenforced, List<RuleCost> costs) {
    /** False where Firestore would refuse the file, or a limit would make it refuse valid requests. */
    public boolean exportable() {
        return fatal.isEmpty();
    }

    /** Why the rules do not make this check; empty where they do. */
    public Optional<Unenforced.Reason> whyNot(
            PathTemplate collection, @Nullable FieldPath field, Unenforced.Check check) {
        return unenforced.stream()
                .filter(left -> left.check() == check
                        && left.collection().equals(collection)
                        && Objects.equals(left.field(), field))
                .map(Unenforced::reason)
                .findFirst();
    }

    /** As they would run in this database; none where they cannot be read. */
    public RuleStatements statements(String databaseId) {
        return ParsedRules.of(text, databaseId).statements();
    }
}
