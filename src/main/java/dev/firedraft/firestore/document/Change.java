package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a commit does to one document; null stands for no document. */
public record Change(
        DocumentPath path,
        @Nullable Document before,
        @Nullable Document after) {
    /** One for each document written, in the order of the writes. */
    public static List<Change> allOf(List<? extends Write> writes, Dataset before) {
        Dataset after = before.after(writes);
        List<DocumentPath> paths = Lists.distinct(Lists.map(writes, Write::path));
        return Lists.map(paths, path -> new Change(path, before.find(path), after.find(path)));
    }

    public Operation operation() {
        if (after == null) {
            return Operation.DELETE;
        }
        return before == null ? Operation.CREATE : Operation.UPDATE;
    }

    public boolean alters(FieldPath field) {
        return before != null && after != null && before.differsIn(field, after);
    }

    /** How far a number moves; one that is missing is zero. */
    public double step(FieldPath field) {
        return number(after, field) - number(before, field);
    }

    private static double number(@Nullable Document document, FieldPath field) {
        return document == null
                ? 0
                : document.get(field).orElse(Datum.Whole.ZERO).number();
    }
}
