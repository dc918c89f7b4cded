package dev.firedraft.generate.rules;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what the validation of one collection leaves unchecked. */
final class Gaps {
    private final CollectionDef collection;
    private final Set<Unenforced> unenforced = new LinkedHashSet<>();

    Gaps(CollectionDef collection) {
        this.collection = collection;
    }

    List<Unenforced> all() {
        return List.copyOf(unenforced);
    }

    void noteUnchecked(FieldPath path, Field field, Unenforced.Reason reason) {
        note(path, Unenforced.Check.TYPE, reason);
        noteConstraints(path, field, reason);
        if (field.type() == FieldType.ARRAY || field.values() != null) {
            note(path, Unenforced.Check.ELEMENTS, reason);
        }
        if (field.type() == FieldType.MAP && !field.fields().isEmpty()) {
            note(path, Unenforced.Check.KEYS, reason);
            for (Field member : ValueChecks.stored(field.fields())) {
                noteRequired(path.child(member.name()), member, reason);
                noteUnchecked(path.child(member.name()), member, reason);
            }
        }
    }

    /** Notes those of a field's own that the rules do not check. */
    void noteConstraints(FieldPath path, Field field, Unenforced.Reason reason) {
        if (!field.allowed().isEmpty()) {
            note(path, Unenforced.Check.ENUM, reason);
        }
        if (ValueChecks.isBounded(ValueChecks.measureOf(field))) {
            note(path, Unenforced.Check.LIMIT, reason);
        }
        if (!field.patterns().isEmpty()
                || (field.type().isNumber()
                        && field.constraint(Constraint.Range.class).isPresent())) {
            note(path, Unenforced.Check.VALUE, reason);
        }
    }

    void noteRequired(FieldPath path, Field field, Unenforced.Reason reason) {
        if (ValueChecks.isRequired(field)) {
            note(path, Unenforced.Check.REQUIRED, reason);
        }
    }

    void note(@Nullable FieldPath field, Unenforced.Check check, Unenforced.Reason reason) {
        unenforced.add(new Unenforced(collection.path(), field, check, reason));
    }

    /** Constraints that the model states and the rules cannot reach count as not fitting. */
    void noteElements(FieldPath path, Field declared, Unenforced.Reason reason) {
        note(
                path,
                Unenforced.Check.ELEMENTS,
                reason == Unenforced.Reason.NO_LOOPS && ValueChecks.isConstrained(declared)
                        ? Unenforced.Reason.BUDGET
                        : reason);
    }
}
