package dev.firedraft.generate.rules;

import dev.firedraft.access.FieldTerms;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks on one value that need to know nothing of where it lies. */
final class ValueChecks {
    private static final Pattern REPEATS = Pattern.compile("[*+]|,}");

    private ValueChecks() {}

    static List<Term> enumOf(Field field) {
        return FieldTerms.literals(Literals.enumOf(field), field.type());
    }

    /** The size or the length whose bounds the rules can test. */
    static Spread measureOf(Field field) {
        return switch (field.type()) {
            case STRING, BYTES -> field.size();
            case ARRAY -> field.length();
            case MAP -> field.fields().isEmpty() || field.values() != null ? field.length() : Spread.NONE;
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT, REFERENCE, VECTOR, ONE_OF -> Spread.NONE;
        };
    }

    static boolean isBounded(Spread measure) {
        return measure.limit().isPresent() || measure.min() != null;
    }

    /** Its type, its bounds and its constraints; nothing of what is inside it. */
    static Term of(Field field, Term value) {
        Term type = value.isOfType(Terms.typeName(field.type()));
        List<Term> allowed = enumOf(field);
        if (!allowed.isEmpty()) {
            return Terms.all(field.type() == FieldType.INTEGER ? type : Term.TRUE, value.op("in", Term.list(allowed)));
        }
        boolean text = field.type() == FieldType.STRING;
        // size() counts UTF-16 units, and a bound is in bytes.
        Term size = (text ? value.method("toUtf8") : value).method("size");
        Spread measure = measureOf(field);
        List<Term> checks = new ArrayList<>();
        Optional.ofNullable(measure.min())
                .filter(least -> least > 0)
                .ifPresent(least -> checks.add(size.op(">=", Terms.number(least))));
        measure.limit().ifPresent(most -> checks.add(size.op("<=", Terms.number(Math.max(0, most)))));
        Function<Constraint.Matches, Term> matching = matches -> !text
                ? Term.TRUE
                : matches.fault().isPresent() ? Term.FALSE : value.method("matches", Terms.string(matches.pattern()));
        for (Constraint constraint : field.constraints()) {
            checks.add(constraint.match(
                    references -> Term.TRUE,
                    among -> Term.TRUE,
                    copy -> Term.TRUE,
                    derived -> Term.TRUE,
                    flag -> Term.TRUE,
                    range -> field.type().isNumber() ? inRange(range, field.type(), value) : Term.TRUE,
                    matching,
                    format -> text ? value.method("matches", Terms.string(format.pattern())) : Term.TRUE,
                    lifecycle -> Term.TRUE));
        }
        Term all = Terms.all(checks);
        // Only a string has toUtf8() and matches().
        return text && !all.equals(Term.TRUE) ? all : Terms.all(type, all);
    }

    /** An end of the wrong kind, which is a fault of the model, lets nothing through. */
    static Term inRange(Constraint.Range range, FieldType type, Term value) {
        BiFunction<String, Value, Term> end = (operator, bound) -> (type == FieldType.TIMESTAMP
                        ? Constraint.Range.fromNow(bound).map(FieldTerms::fromNow)
                        : Optional.of(bound)
                                .filter(number -> Literals.isOfType(number, FieldType.DOUBLE))
                                .map(number -> FieldTerms.literal(number, type)))
                .map(term -> value.op(operator, term))
                .orElse(Term.FALSE);
        return Terms.all(
                range.minimum() == null ? Term.TRUE : end.apply(">=", range.minimum()),
                range.maximum() == null ? Term.TRUE : end.apply("<=", range.maximum()));
    }

    /** Whether the model asks more of it than its type, here or anywhere inside. */
    static boolean isConstrained(Field field) {
        return isBounded(measureOf(field))
                || isBounded(field.keySize())
                || !field.allowed().isEmpty()
                || !field.patterns().isEmpty()
                || field.constraint(Constraint.Range.class).isPresent()
                || Stream.of(
                                field.fields().stream(),
                                field.oneOf().stream(),
                                Stream.ofNullable(field.items()),
                                Stream.ofNullable(field.values()))
                        .flatMap(inner -> inner)
                        .anyMatch(ValueChecks::isConstrained);
    }

    /** Whether the checks of {@link #of} leave it room to fill a document. */
    static boolean isUnlimited(Field field) {
        boolean open = field.type() == FieldType.STRING
                || field.type() == FieldType.BYTES
                || field.type() == FieldType.ARRAY
                || (field.type() == FieldType.MAP && (field.fields().isEmpty() || field.values() != null));
        return open
                && measureOf(field).limit().isEmpty()
                && enumOf(field).isEmpty()
                && Lists.none(
                        field.patterns(),
                        matches -> !REPEATS.matcher(matches.pattern().replaceAll("\\\\.|\\[[^]]*]", ""))
                                .find());
    }

    /** A client's create cannot hold a field that only servers write. */
    static boolean isRequired(Field field) {
        return !field.optional() && !field.serverOnly();
    }

    static List<Field> stored(List<Field> fields) {
        Set<String> names = new HashSet<>();
        return Lists.filter(fields, field -> names.add(field.name()) && !field.isSharded());
    }

    /** A default that passes is cheaper than asking whether the field is there. */
    static @Nullable Term passing(Field field) {
        if (!field.patterns().isEmpty()
                || field.size().min() != null
                || field.constraint(Constraint.Range.class).isPresent()) {
            return null;
        }
        return switch (field.type()) {
            case STRING -> enumOf(field).stream().findFirst().orElse(Terms.string(""));
            case INTEGER, DOUBLE -> field.allowed().isEmpty() ? Terms.number(0) : null;
            case BOOLEAN -> field.allowed().isEmpty() ? Term.FALSE : null;
            case TIMESTAMP, GEOPOINT, BYTES, REFERENCE, ARRAY, MAP, VECTOR, ONE_OF -> null;
        };
    }

    static boolean hasImpliedCheck(Field field) {
        return (field.type() == FieldType.DOUBLE
                        && field.allowed().isEmpty()
                        && field.constraint(Constraint.Range.class)
                                .filter(range -> range.ends().size() == 2)
                                .isEmpty())
                || (field.type() == FieldType.REFERENCE && field.references() != null);
    }

    /** A double is finite, and a reference leads into its collection. */
    static Term implied(Field field, Term value, Scope scope) {
        PathTemplate target = field.references();
        if (!hasImpliedCheck(field)) {
            return Term.TRUE;
        }
        if (field.type() == FieldType.DOUBLE || target == null) {
            Term number = Terms.name("number");
            return scope.define(
                    Terms.call("finite", number),
                    "Neither infinite nor NaN.",
                    number.op("-", number).op("==", Terms.number(0)),
                    value);
        }
        PathTemplate document = target.namesDocuments() ? target : target.child("{id}");
        Term rebuilt = Terms.document(IntStream.range(0, document.segments().size())
                .mapToObj(at -> document.isWildcardAt(at)
                        ? Scope.DATA.op("[]", Terms.number(at + 3L))
                        : Terms.string(document.segments().get(at)))
                .toList());
        return document.fault().isPresent()
                ? Term.TRUE
                : scope.check(Scope.named("leadsTo", document.collectionId()), Scope.DATA.op("==", rebuilt), value);
    }
}
