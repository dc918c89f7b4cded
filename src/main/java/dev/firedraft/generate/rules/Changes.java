package dev.firedraft.generate.rules;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Conditions on which fields an update changes. */
final class Changes {
    /** Neither edition can store a duration, so this equals no stored value, null included. */
    private static final String ABSENT = "duration.value(0, 's')";

    private final Scope scope;

    Changes(Scope scope) {
        this.scope = scope;
    }

    Expr none(List<FieldPath> fields) {
        return Expr.all(tests(fields, "!", "=="));
    }

    Expr some(List<FieldPath> fields) {
        return Expr.any(tests(fields, "", "!="));
    }

    /** Nothing changes outside these fields. */
    Expr only(List<FieldPath> fields) {
        return only(List.of(), fields);
    }

    /** A new document holds none of these fields. */
    Expr absent(List<FieldPath> fields) {
        return Expr.all(each(
                fields,
                top -> "!" + Syntax.INCOMING + ".keys().hasAny(" + top + ")",
                field -> at(Syntax.INCOMING, field) + " == " + absent()));
    }

    private List<Expr> tests(List<FieldPath> fields, String negation, String comparison) {
        return each(
                fields,
                top -> negation + changed() + ".hasAny(" + top + ")",
                field -> at(Syntax.INCOMING, field) + " " + comparison + " " + at(Syntax.STORED, field));
    }

    /** One test on the list of the top-level names, and one for each nested field. */
    private List<Expr> each(
            List<FieldPath> fields, UnaryOperator<String> ofTopLevel, Function<FieldPath, String> ofNested) {
        List<String> top = Lists.map(
                Lists.filter(fields, field -> field.segments().size() == 1), field -> Syntax.string(field.first()));
        List<Expr> tests = new ArrayList<>();
        if (!top.isEmpty()) {
            tests.add(scope.atom(ofTopLevel.apply(Syntax.list(top))));
        }
        Lists.filter(fields, field -> field.segments().size() > 1)
                .forEach(field -> tests.add(scope.atom(ofNested.apply(field))));
        return tests;
    }

    private Expr only(List<String> map, List<FieldPath> fields) {
        Map<String, List<FieldPath>> byKey = fields.stream()
                .collect(Collectors.groupingBy(
                        field -> field.segments().get(map.size()), LinkedHashMap::new, Collectors.toList()));
        String changedKeys = map.isEmpty()
                ? changed()
                : Syntax.fieldOr(Syntax.INCOMING, new FieldPath(map), "{}") + ".diff("
                        + Syntax.fieldOr(Syntax.STORED, new FieldPath(map), "{}") + ").affectedKeys()";
        List<Expr> terms = new ArrayList<>();
        terms.add(scope.atom(changedKeys + ".hasOnly("
                + Syntax.list(byKey.keySet().stream().map(Syntax::key).toList()) + ")"));
        byKey.forEach((key, inside) -> {
            FieldPath inner = new FieldPath(Lists.append(map, key));
            if (!inside.contains(inner)) {
                terms.add(Expr.any(none(List.of(inner)), only(inner.segments(), inside)));
            }
        });
        return Expr.all(terms);
    }

    private String changed() {
        return scope.define(
                        "changed", "", "", scope.atom(Syntax.INCOMING + ".diff(" + Syntax.STORED + ").affectedKeys()"))
                + "()";
    }

    private String absent() {
        return scope.define(
                        "absent",
                        "",
                        "Stands for a missing field: no document can hold a duration.",
                        scope.atom(ABSENT))
                + "()";
    }

    private String at(String data, FieldPath field) {
        return Syntax.fieldOr(data, field, absent());
    }
}
