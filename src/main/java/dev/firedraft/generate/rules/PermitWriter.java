package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldType;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * Writes grants as conditions.
 *
 * @param counters the client-kept counters, which may move beside any update and have guards of their own
 */
record PermitWriter(Scope scope, List<FieldPath> counters) {
    /** @param data the document that the grants test */
    Term anyOf(List<Permit> permits, Term data) {
        if (Lists.any(permits, permit -> permit.conditions().isEmpty())) {
            return Term.TRUE;
        }
        boolean allSignedIn = !permits.isEmpty() && Lists.all(permits, Permit::needsSignIn);
        Term alternatives = Terms.any(Lists.map(
                permits,
                permit -> Terms.all(Lists.map(
                        Lists.filter(
                                permit.conditions(),
                                condition -> !(allSignedIn && condition instanceof Condition.SignedIn)),
                        condition -> write(condition, data)))));
        return allSignedIn ? Terms.all(Terms.SIGNED_IN, alternatives) : alternatives;
    }

    private Term write(Condition condition, Term data) {
        return condition.match(
                signedIn -> Terms.SIGNED_IN,
                owns -> Terms.CALLER.op("==", scope.id(owns.index())),
                claim -> Terms.TOKEN.member(claim.name()).op("==", FieldTerms.literal(claim.value(), FieldType.STRING)),
                test -> onField(test, data),
                exists -> Terms.call("exists", scope.document(exists.document(), data)),
                Condition.Custom::expression,
                only -> new Changes(scope).only(Lists.concat(only.fields(), counters)),
                keeps -> new Changes(scope).none(List.of(keeps.field())));
    }

    private Term onField(Condition.OnField test, Term data) {
        DocumentRef other = test.document();
        Term field = FieldTerms.field(
                other == null
                        ? data
                        : Terms.call("get", scope.document(other, data)).member("data"),
                test.field());
        return test.test()
                .match(
                        isCaller -> Terms.CALLER.op("==", field),
                        hasCaller -> Terms.CALLER.op("in", field),
                        is -> field.op("==", FieldTerms.literal(is.value(), is.type())));
    }
}
