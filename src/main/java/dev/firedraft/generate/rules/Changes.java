package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.access.FieldTerms;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Conditions on which fields an update changes. */
record Changes(Scope scope) {
    Term none(List<FieldPath> fields) {
        return Terms.all(each(
                fields,
                top -> changed().method("hasAny", top).not(),
                field -> at(Terms.INCOMING, field).op("==", at(Terms.STORED, field))));
    }

    Term some(List<FieldPath> fields) {
        return Terms.any(each(
                fields,
                top -> changed().method("hasAny", top),
                field -> at(Terms.INCOMING, field).op("!=", at(Terms.STORED, field))));
    }

    /** Nothing changes outside these fields. */
    Term only(List<FieldPath> fields) {
        return only(FieldPath.of(), fields);
    }

    /** A new document holds none of these fields. */
    Term absent(List<FieldPath> fields) {
        return Terms.all(each(
                fields,
                top -> Terms.INCOMING.method("keys").method("hasAny", top).not(),
                field -> at(Terms.INCOMING, field).op("==", absent())));
    }

    /** One test on the list of the top-level names, and one for each nested field. */
    private static List<Term> each(
            List<FieldPath> fields, UnaryOperator<Term> ofTopLevel, Function<FieldPath, Term> ofNested) {
        List<String> top =
                Lists.map(Lists.filter(fields, field -> field.segments().size() == 1), FieldPath::first);
        return Lists.concat(
                top.isEmpty() ? List.of() : List.of(ofTopLevel.apply(Terms.stringList(top))),
                Lists.map(Lists.filter(fields, field -> field.segments().size() > 1), ofNested));
    }

    private Term only(FieldPath map, List<FieldPath> fields) {
        int depth = map.segments().size();
        Map<String, List<FieldPath>> byKey = fields.stream()
                .collect(groupingBy(field -> field.segments().get(depth), LinkedHashMap::new, Collectors.toList()));
        Term changedKeys = depth == 0
                ? changed()
                : affectedKeys(
                        FieldTerms.fieldOr(Terms.INCOMING, map, Terms.EMPTY_MAP),
                        FieldTerms.fieldOr(Terms.STORED, map, Terms.EMPTY_MAP));
        List<Term> terms = new ArrayList<>();
        terms.add(changedKeys.method(
                "hasOnly",
                Term.list(byKey.keySet().stream()
                        .map(depth == 0 ? Terms::string : FieldTerms::key)
                        .toList())));
        byKey.forEach((key, inside) -> {
            FieldPath inner = map.child(key);
            if (!inside.contains(inner)) {
                terms.add(Terms.any(none(List.of(inner)), only(inner, inside)));
            }
        });
        return Terms.all(terms);
    }

    private Term changed() {
        return scope.define(Terms.call("changed"), "", affectedKeys(Terms.INCOMING, Terms.STORED));
    }

    private static Term affectedKeys(Term after, Term before) {
        return after.method("diff", before).method("affectedKeys");
    }

    /** Neither edition can store a duration, so this equals no stored value, null included. */
    private Term absent() {
        return scope.define(
                Terms.call("absent"),
                "Stands for a missing field: no document can hold a duration.",
                FieldTerms.duration(0, "s"));
    }

    private Term at(Term data, FieldPath field) {
        return FieldTerms.fieldOr(data, field, absent());
    }
}
