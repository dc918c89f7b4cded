package dev.firedraft.ui.inspector.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import java.util.List;
import java.util.Map;

/** A grant as the file writes it: who, and the {@code with}, {@code sets} and {@code fields} beside that. Each is empty where it is not stated. */
record Narrowed(
        Grant who,
        Map<String, FieldOrWildcard> with,
        Map<String, Grant.Source> sources,
        List<Assignment> sets,
        List<FieldPath> fields) {
    static Narrowed of(Grant grant) {
        Grant unlimited = grant.unlimited();
        Grant unset = unlimited instanceof Grant.Sets sets ? sets.grant() : unlimited;
        return new Narrowed(
                unset instanceof Grant.With with ? with.grant() : unset,
                unset instanceof Grant.With with ? with.bindings() : Map.of(),
                unset instanceof Grant.With with ? with.sources() : Map.of(),
                unlimited instanceof Grant.Sets sets ? sets.values() : List.of(),
                grant instanceof Grant.OnlyFields limited ? limited.fields() : List.of());
    }

    Grant grant() {
        Grant bound = with.isEmpty() && sources.isEmpty() ? who : new Grant.With(who, with, sources);
        Grant set = sets.isEmpty() ? bound : new Grant.Sets(bound, sets);
        return fields.isEmpty() ? set : new Grant.OnlyFields(set, fields);
    }

    List<String> bound() {
        return new Grant.With(who, with, sources).bound();
    }

    Narrowed withWho(Grant changed) {
        return new Narrowed(changed, with, sources, sets, fields);
    }

    Narrowed withBindings(Map<String, FieldOrWildcard> changed) {
        return new Narrowed(who, changed, sources, sets, fields);
    }

    Narrowed withSources(Map<String, Grant.Source> changed) {
        return new Narrowed(who, with, changed, sets, fields);
    }

    Narrowed withSets(List<Assignment> changed) {
        return new Narrowed(who, with, sources, changed, fields);
    }

    Narrowed withFields(List<FieldPath> changed) {
        return new Narrowed(who, with, sources, sets, changed);
    }
}
