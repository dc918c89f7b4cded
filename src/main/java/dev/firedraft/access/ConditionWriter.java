package dev.firedraft.access;

import static java.util.Objects.requireNonNull;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the conditions on who the caller is and on what documents hold.
 *
 * @param data the document that they test
 * @param given the term for an id of the guarded path, or for a value that is read from the document
 */
public record ConditionWriter(Term data, Function<IdTerm, Term> given) {
    /** Stands for a missing field in a negated test: it equals no literal, and holds nothing. */
    private static final Term NOTHING = Term.list(List.of());

    /** Inside a match, given the term for the id at each position of its path. */
    public static ConditionWriter at(Term data, IntFunction<Term> segment) {
        return new ConditionWriter(
                data,
                id -> id instanceof IdTerm.Segment own
                        ? segment.apply(own.index())
                        : id instanceof IdTerm.Read read ? at(data, segment).read(read) : valueIn(data, id));
    }

    /** Inside a function that is handed these ids. */
    public static ConditionWriter taking(Term data, Map<IdTerm, Term> parameters) {
        return new ConditionWriter(
                data,
                id -> id instanceof IdTerm.Read read && !parameters.containsKey(id)
                        ? taking(data, parameters).read(read)
                        : requireNonNull(parameters.get(id)));
    }

    /** An id that is read from a document, or from an element of one. */
    public static Term valueIn(Term data, IdTerm id) {
        Term field = FieldTerms.field(data, id.source().orElseThrow());
        // A path starts with databases, the database's id and documents.
        return id instanceof IdTerm.ReferenceId reference
                ? field.op("[]", Terms.number(reference.index() + 3L))
                : field;
    }

    /** The fields of another document or, with none, of the guarded one. */
    Term dataOf(@Nullable DocumentRef other) {
        return other == null ? data : Terms.call("get", document(other)).member("data");
    }

    private Term read(IdTerm.Read read) {
        return FieldTerms.field(read.document() == null ? Terms.TOKEN : dataOf(read.document()), read.field());
    }

    public Term write(Condition condition) {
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
                                    test(dataOf(other), test.field(), test.test(), total));
                },
                exists -> Terms.call("exists", document(exists.document())),
                custom -> custom.template() == null
                        ? custom.expression()
                        : custom.template().filled(this),
                ConditionWriter::notHere,
                ConditionWriter::notHere,
                account -> account(account.emailDomain(), total),
                not -> negated(write(not.test(), true)),
                ConditionWriter::notHere,
                ConditionWriter::notHere);
    }

    public Term document(DocumentRef document) {
        return Terms.document(Lists.map(document.segments(), this::id));
    }

    /** As text, for a path. */
    public Term id(IdTerm id) {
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
                        .orElseThrow(),
                given::apply);
    }

    Term test(Term map, FieldPath path, FieldTest test, boolean total) {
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
