package dev.firedraft.ui.inspector.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import java.util.List;
import java.util.Map;

/** A grant as the file writes it: who, and the {@code with}, {@code sets} and {@code fields} beside that. Each is empty where it is not stated. */
record Narrowed(Grant who, Map<String, FieldOrWildcard> with, List<Assignment> sets, List<FieldPath> fields) {
    static Narrowed of(Grant grant) {
        Grant unlimited = grant.unlimited();
        Grant unset = unlimited instanceof Grant.Sets sets ? sets.grant() : unlimited;
        return new Narrowed(
                unset instanceof Grant.With with ? with.grant() : unset,
                unset instanceof Grant.With with ? with.bindings() : Map.of(),
                unlimited instanceof Grant.Sets sets ? sets.values() : List.of(),
                grant instanceof Grant.OnlyFields limited ? limited.fields() : List.of());
    }

    Grant grant() {
        Grant bound = with.isEmpty() ? who : new Grant.With(who, with);
        Grant set = sets.isEmpty() ? bound : new Grant.Sets(bound, sets);
        return fields.isEmpty() ? set : new Grant.OnlyFields(set, fields);
    }

    /** The wildcards that {@code with} fills, which the file may write with or without braces. */
    List<String> bound() {
        return with.keySet().stream()
                .map(key -> FieldOrWildcard.parse(key).name())
                .toList();
    }

    Narrowed withWho(Grant changed) {
        return new Narrowed(changed, with, sets, fields);
    }

    Narrowed withBindings(Map<String, FieldOrWildcard> changed) {
        return new Narrowed(who, changed, sets, fields);
    }

    Narrowed withSets(List<Assignment> changed) {
        return new Narrowed(who, with, changed, fields);
    }

    Narrowed withFields(List<FieldPath> changed) {
        return new Narrowed(who, with, sets, changed);
    }
}
