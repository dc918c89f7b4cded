package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTerms;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Function;

/**
 * Writes grants as conditions.
 *
 * @param counters the client-kept counters, which may move beside any update and have guards of their own
 */
record PermitWriter(Scope scope, List<FieldPath> counters) {
    /** @param data the document that the grants test */
    Term anyOf(List<Permit> permits, Term data) {
        return scope.roles().anyOf(permits, scope.writer(data), condition -> change(condition, data));
    }

    private Term change(Condition condition, Term data) {
        Changes changes = new Changes(scope);
        Function<Condition, Term> plain = scope.writer(data)::write;
        return condition.match(
                plain::apply,
                plain::apply,
                plain::apply,
                plain::apply,
                plain::apply,
                plain::apply,
                only -> changes.only(Lists.concat(only.fields(), counters)),
                keeps -> changes.none(List.of(keeps.field())),
                plain::apply,
                plain::apply,
                sets -> sets(sets, data.equals(Terms.INCOMING)),
                moves -> Terms.any(
                        changes.none(List.of(moves.field())),
                        CounterWriter.byOneOf(
                                moves.steps(),
                                FieldTerms.fieldOr(Terms.STORED, moves.field(), CounterWriter.ZERO),
                                FieldTerms.field(Terms.INCOMING, moves.field()))));
    }

    private static Term sets(Condition.Sets sets, boolean creating) {
        FieldPath path = sets.assignment().field();
        Value value = sets.assignment().value();
        Term after = FieldTerms.field(Terms.INCOMING, path);
        Term written = FieldTerms.literal(value, sets.type());
        Term elements = value instanceof Value.ListOf ? written : Term.list(List.of(written));
        Term list = creating ? Term.list(List.of()) : FieldTerms.fieldOr(Terms.STORED, path, Term.list(List.of()));
        return switch (sets.assignment().transform()) {
            case SET ->
                (value instanceof Value.Null ? FieldTerms.fieldOr(Terms.INCOMING, path, Terms.NULL) : after)
                        .op("==", written);
            case INCREMENT ->
                creating
                        ? after.op("==", written)
                        : CounterWriter.byOneOf(
                                List.of(value), FieldTerms.fieldOr(Terms.STORED, path, CounterWriter.ZERO), after);
            case ARRAY_UNION ->
                after.op("==", creating ? elements : list.method("concat", elements.method("removeAll", list)));
            case ARRAY_REMOVE -> after.op("==", list.method("removeAll", elements));
        };
    }
}
