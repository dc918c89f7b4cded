package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.Field;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HonestWriter;
import java.util.List;
import java.util.Optional;

/**
 * Sees to it that an update changes its document. Rules judge the difference, so one that changes nothing proves
 * nothing.
 */
record RealChange(HonestWriter author) {
    /** How much of what a step says it writes is really changed. */
    enum Extent {
        ALL,
        SOME,
        NONE
    }

    /** @param kept the fields that the step names, and that have the values they had */
    record Result(Extent extent, List<FieldPath> kept) {
        static final Result WHOLE = new Result(Extent.ALL, List.of());
    }

    /** @param named with none, any change will do */
    Result of(List<FieldPath> named, Document before, Document after) {
        if (named.isEmpty()) {
            return before.equals(after)
                            && author.unlockedChanges(before).findAny().isPresent()
                    ? new Result(Extent.NONE, List.of())
                    : Result.WHOLE;
        }
        List<FieldPath> same =
                Lists.filter(named, field -> !before.differsIn(field, after) && canChange(before, field));
        if (same.isEmpty()) {
            return Result.WHOLE;
        }
        return new Result(same.size() < named.size() ? Extent.SOME : Extent.NONE, same);
    }

    /** The document as it must be stored for a stated edit to change it. */
    Document before(Edit edit, Document stored) {
        FieldPath at = edit.field();
        Datum value = edit.value();
        if (value == null || stored.differsIn(at, edit.applyTo(stored))) {
            return stored;
        }
        return switch (edit.transform()) {
            case SET -> another(stored, at).map(other -> stored.with(at, other)).orElse(stored);
            case ARRAY_UNION -> new Edit(at, Transform.ARRAY_REMOVE, value).applyTo(stored);
            // In place of the others, so that a list at its limit stays within it.
            case ARRAY_REMOVE -> {
                List<Datum> old = stored.get(at).map(Datum::elements).orElse(List.of());
                yield stored.with(at, GrantShaper.inPlaceOfFirst(new Datum.ListOf(old), value.elements()));
            }
            case INCREMENT -> stored;
        };
    }

    /** A sharded counter changes in another document, and an enum of one value cannot change. */
    private boolean canChange(Document document, FieldPath at) {
        return DocumentSchema.shardsOf(author.collection(), at).isEmpty()
                && (document.get(at).isEmpty() || another(document, at).isPresent());
    }

    private Optional<Datum> another(Document document, FieldPath at) {

        Optional<Field> field = DocumentSchema.fieldAt(author.collection(), document, at);
        return field.isPresent()
                ? author.other(document, at, field.get())
                : Optional.of(HonestWriter.unmodelled(document, at));
    }
}
