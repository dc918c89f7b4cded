package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.IdTerm;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Function;

/**
 * Writes the conditions on who the caller is and on what documents hold.
 *
 * @param data the document that they test
 * @param given the term for an id of the guarded path, or for a value that is read from the document
 */
record ConditionWriter(Term data, Function<IdTerm, Term> given) {
    /** Stands for a missing field in a negated test: it equals no literal, and holds nothing. */
    private static final Term NOTHING = Term.list(List.of());

    Term write(Condition condition) {
        return write(condition, false);
    }

    /** @param total whether a missing field, claim or document must give false, where it would be an error */
    private Term write(Condition condition, boolean total) {
        return condition.match(
                signedIn -> Terms.SIGNED_IN,
                owns -> Terms.CALLER.op("==", given.apply(new IdTerm.Segment(owns.index()))),
                claim -> test(Terms.TOKEN, FieldPath.of(claim.name()), claim.test(), total),
                test -> {
                    DocumentRef other = test.document();
                    return other == null
                            ? test(data, test.field(), test.test(), total)
                            : Terms.all(
                                    total ? Terms.call("exists", document(other)) : Term.TRUE,
                                    test(
                                            Terms.call("get", document(other)).member("data"),
                                            test.field(),
                                            test.test(),
                                            total));
                },
                exists -> Terms.call("exists", document(exists.document())),
                Condition.Custom::expression,
                ConditionWriter::notHere,
                ConditionWriter::notHere,
                account -> account(account.emailDomain(), total),
                not -> negated(write(not.test(), true)),
                ConditionWriter::notHere,
                ConditionWriter::notHere);
    }

    Term document(DocumentRef document) {
        return Terms.document(Lists.map(document.segments(), this::id));
    }

    /** As text, for a path. */
    Term id(IdTerm id) {
        return id.match(
                fixed -> Terms.string(fixed.id()),
                caller -> Terms.CALLER,
                given::apply,
                value -> value.type() == FieldType.STRING
                        ? given.apply(value)
                        : Terms.call("string", given.apply(value)),
                given::apply,
                joined -> joined.parts().stream()
                        .map(this::id)
                        .reduce((left, right) -> left.op("+", Terms.string("_")).op("+", right))
                        .orElseThrow());
    }

    private Term test(Term map, FieldPath path, FieldTest test, boolean total) {
        Term field = total ? FieldTerms.fieldOr(map, path, NOTHING) : FieldTerms.field(map, path);
        return test.match(
                isCaller -> Terms.CALLER.op("==", field),
                hasCaller -> Terms.CALLER.op("in", field),
                // For a query, "in" is false wherever it cannot be shown, and its negation would let the query through.
                is -> is.values().size() == 1 || total
                        ? Terms.any(Lists.map(
                                is.values(), value -> field.op("==", FieldTerms.literal(value, is.type()))))
                        : field.op("in", Term.list(FieldTerms.literals(is.values(), is.type()))),
                contains ->
                        FieldTerms.literal(contains.value(), contains.type()).op("in", field),
                present -> path.parent()
                        .map(parent ->
                                FieldTerms.key(path.last()).op("in", FieldTerms.fieldOr(map, parent, Terms.EMPTY_MAP)))
                        .orElse(Terms.string(path.first()).op("in", map)),
                same -> field.op("==", given.apply(same.other())));
    }

    private Term account(String domain, boolean total) {
        if (domain.isEmpty()) {
            return FieldTerms.fieldOr(Terms.TOKEN, FieldPath.of("firebase", "sign_in_provider"), Terms.string(""))
                    .op("!=", Terms.string("anonymous"));
        }
        String quoted = domain.replaceAll("[\\p{Punct}&&[^-_]]", "\\\\$0").replace("\\.", "[.]");
        return Terms.all(
                test(
                        Terms.TOKEN,
                        FieldPath.of("email_verified"),
                        new FieldTest.Is(List.of(new Value.Bool(true)), FieldType.BOOLEAN),
                        total),
                Terms.TOKEN.member("email").method("lower").method("matches", Terms.string("[^@]+@" + quoted)));
    }

    private static Term negated(Term test) {
        if (test.is("||")) {
            return Terms.all(Lists.map(test.parts(), ConditionWriter::negated));
        }
        return test.is("==") || test.is("!=") ? Term.operation(test.is("==") ? "!=" : "==", test.parts()) : test.not();
    }

    private static Term notHere(Condition change) {
        throw new IllegalArgumentException("A PermitWriter writes " + change);
    }
}
