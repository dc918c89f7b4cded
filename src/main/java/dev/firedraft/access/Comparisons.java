package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a test of a field or a claim into a condition. */
record Comparisons(GrantFields fields, PathTemplate guarded, Operation operation) {
    /**
     * What is tested.
     *
     * @param map gives the token or the document that holds it
     * @param keys the segments of the path that a {@code with} fills
     * @param plain the condition for a test of it; null where none can say what it is
     */
    record Subject(
            Function<ConditionWriter, Term> map,
            FieldPath path,
            Map<String, IdTerm> keys,
            @Nullable Function<FieldTest, Condition> plain) {}

    /** @param field null for a claim */
    Condition of(Subject subject, @Nullable Field field, Match match, Function<FieldOrWildcard, IdTerm> operand) {
        FieldPath path = subject.path();
        FieldType type = field == null ? FieldType.STRING : field.type();
        return match.match(
                equals -> of(subject, is(path, field, List.of(equals.value()))),
                in -> {
                    FieldTest test = is(path, field, in.values());
                    // Unlike ==, "in" tells 3 from 3.0, so a list of one stays a list.
                    return subject.plain() != null
                            ? of(subject, test)
                            : evaluated(
                                    subject,
                                    writer -> valueOf(subject, writer)
                                            .op("in", Term.list(FieldTerms.literals(in.values(), type))));
                },
                contains -> {
                    if (field != null) {
                        return of(subject, fields.contains(field, path, contains.value()));
                    }
                    fields.claimIs(path.last(), List.of(contains.value()));
                    return of(subject, new FieldTest.Contains(contains.value(), FieldType.STRING));
                },
                absent -> present(subject, !absent.absent()),
                same -> of(subject, new FieldTest.SameAs(operand.apply(same.other()))),
                differs -> {
                    if (!(differs.value() instanceof Value.Null)) {
                        is(path, field, List.of(differs.value()));
                    }

                    return evaluated(
                            subject,
                            writer -> valueOf(subject, writer).op("!=", FieldTerms.literal(differs.value(), type)));
                },
                includes -> {
                    fields.require(
                            field == null || field.type() == FieldType.ARRAY,
                            path + " is not an array, so it includes nothing. Use \"sameAs\".");
                    IdTerm element = operand.apply(includes.other());
                    return evaluated(
                            subject, writer -> writer.given().apply(element).op("in", valueOf(subject, writer)));
                });
    }

    private FieldTest is(FieldPath path, @Nullable Field field, List<Value> values) {
        return field == null ? fields.claimIs(path.last(), values) : fields.is(field, path, values);
    }

    /** As it is, unless it rests on a value that is read from elsewhere. */
    Condition of(Condition condition) {
        return Lists.any(condition.ids(), IdTerm.Read.class::isInstance)
                ? evaluated(writer -> writer.write(condition))
                : condition;
    }

    Condition evaluated(Function<ConditionWriter, Term> test) {
        // A value that rules cannot write has been refused already.
        return Template.of(fields.hasFault() ? writer -> Term.FALSE : test).on(guarded, operation);
    }

    private Condition of(Subject subject, FieldTest test) {
        return subject.plain() != null
                        && test.operand().filter(IdTerm.Read.class::isInstance).isEmpty()
                ? subject.plain().apply(test)
                : evaluated(subject, writer -> writer.test(subject.map().apply(writer), subject.path(), test, false));
    }

    private Condition present(Subject subject, boolean wanted) {
        if (subject.plain() != null) {
            Condition present = subject.plain().apply(new FieldTest.Present());
            return wanted ? present : new Condition.Not(present);
        }
        fields.require(
                subject.keys().isEmpty(),
                "A key that \"with\" fills cannot be tested by \"absent\". Use \"notEquals\": null.");
        fields.require(
                wanted || operation != Operation.LIST, "No query can show that " + subject.path() + " is absent.");
        return evaluated(subject, writer -> {
            Term present = writer.test(subject.map().apply(writer), subject.path(), new FieldTest.Present(), false);
            return wanted ? present : present.not();
        });
    }

    private static Term valueOf(Subject subject, ConditionWriter writer) {
        return FieldTerms.field(subject.map().apply(writer), subject.path());
    }

    private Condition evaluated(Subject subject, Function<ConditionWriter, Term> test) {
        return evaluated(writer -> withKeys(test.apply(writer), subject.keys(), writer));
    }

    private static Term withKeys(Term term, Map<String, IdTerm> keys, ConditionWriter writer) {
        List<Term> parts = Lists.map(term.parts(), part -> withKeys(part, keys, writer));
        IdTerm key = term.kind() == Term.Kind.MEMBER ? keys.get(term.text()) : null;
        return key == null
                ? term.withParts(parts)
                : parts.get(0).op("[]", writer.given().apply(key));
    }
}
