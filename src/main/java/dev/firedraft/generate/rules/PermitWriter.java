package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import dev.firedraft.model.FieldType;
import java.util.List;

/** Writes grants as conditions. */
final class PermitWriter {
    private final Scope scope;
    private final List<FieldPath> counters;

    /** @param counters the client-kept counters, which may move beside any update and have guards of their own */
    PermitWriter(Scope scope, List<FieldPath> counters) {
        this.scope = scope;
        this.counters = counters;
    }

    /** @param data the document that the grants test */
    Expr anyOf(List<Permit> permits, String data) {
        if (Lists.any(permits, permit -> permit.conditions().isEmpty())) {
            return Expr.TRUE;
        }
        boolean allSignedIn = !permits.isEmpty() && Lists.all(permits, Permit::needsSignIn);
        Expr alternatives = Expr.any(Lists.map(
                permits,
                permit -> Expr.all(Lists.map(
                        Lists.filter(
                                permit.conditions(),
                                condition -> !(allSignedIn && condition instanceof Condition.SignedIn)),
                        condition -> write(condition, data)))));
        return allSignedIn ? Expr.all(write(new Condition.SignedIn(), data), alternatives) : alternatives;
    }

    private Expr write(Condition condition, String data) {
        if (condition instanceof Condition.OnField test) {
            return onField(test, data);
        }
        if (condition instanceof Condition.OwnsId owns) {
            return scope.atom(Syntax.CALLER + " == " + scope.id(owns.index()));
        }
        if (condition instanceof Condition.Claim claim) {
            return scope.atom(Syntax.member("request.auth.token", claim.name()) + " == "
                    + Syntax.literal(claim.value(), FieldType.STRING));
        }
        if (condition instanceof Condition.Exists exists) {
            return scope.atom("exists(" + scope.document(exists.document(), data) + ")");
        }
        if (condition instanceof Condition.Custom custom) {
            return scope.atom("(" + custom.expression() + ")");
        }
        if (condition instanceof Condition.ChangesOnly only) {
            return new Changes(scope).only(Lists.concat(only.fields(), counters));
        }
        if (condition instanceof Condition.Keeps keeps) {
            return new Changes(scope).none(List.of(keeps.field()));
        }
        return scope.atom("request.auth != null");
    }

    private Expr onField(Condition.OnField test, String data) {
        DocumentRef other = test.document();
        String field =
                Syntax.field(other == null ? data : "get(" + scope.document(other, data) + ").data", test.field());
        if (test.test() instanceof Condition.Is is) {
            return scope.atom(field + " == " + Syntax.literal(is.value(), is.type()));
        }
        return scope.atom(Syntax.CALLER + (test.test() instanceof Condition.IsCaller ? " == " : " in ") + field);
    }
}
