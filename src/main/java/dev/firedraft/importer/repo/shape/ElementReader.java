package dev.firedraft.importer.repo.shape;

import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Spread;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the checks that an export writes on all the elements of a list. */
final class ElementReader {
    private static final TermPattern ONLY = new TermPattern("_.hasOnly(_)");
    private static final TermPattern SHORTER = new TermPattern("_.size() < _");
    private static final TermPattern EMPTY = new TermPattern("_.size() == 0");
    private static final TermPattern STRINGS = new TermPattern("_.concat(['.']).join(_).split(_) == _");
    private static final TermPattern EACH = new TermPattern("(_.join(_) + _).matches(_)");
    private static final TermPattern TOTAL = new TermPattern("_.join('').toUtf8().size() <= _ * _.size()");
    private static final Pattern JOINED = Pattern.compile("\\((.*)\\x1f\\)\\*");
    private static final Pattern LENGTH = Pattern.compile("\\[\\^\\x1f]\\{([01]),\\d*}");

    /** What holds for each element of a list. */
    record Elements(Term list, Field element) {}

    private ElementReader() {}

    /** @param valueOf the field that a check describes of a value */
    static Optional<Elements> read(Term test, BiFunction<Term, Term, Optional<Field>> valueOf) {
        if (!test.is("||")) {
            return ONLY.match(test)
                    .flatMap(found -> among(found.get(1)).map(element -> new Elements(found.get(0), element)));
        }
        Term check = KnownTerms.join("||", test.parts().subList(1, test.parts().size()));
        return SHORTER.match(test.part(0))
                .filter(found -> found.get(1).text().matches("[1-9]\\d?"))
                .flatMap(found -> valueOf.apply(
                                found.get(0)
                                        .op(
                                                "[]",
                                                Terms.number(Long.parseLong(
                                                                found.get(1).text())
                                                        - 1)),
                                check)
                        .map(element -> new Elements(found.get(0), element)))
                .or(() -> EMPTY.first(test.part(0))
                        .flatMap(list -> inTotal(check.joinedBy("&&")).map(element -> new Elements(list, element))));
    }

    /** With the format that this pattern is, or else with the pattern. */
    static Field matching(Field field, String pattern) {
        return field.with(
                Lists.first(List.of(Format.values()), format -> format.pattern().equals(pattern))
                        .<Constraint>map(format -> format)
                        .orElse(new Constraint.Matches(pattern)));
    }

    private static Optional<Field> among(Term list) {
        List<Term> values = Lists.filter(list.parts(), value -> !value.equals(Terms.NULL));
        if (values.isEmpty() || KnownTerms.literals(list).isEmpty()) {
            return Optional.empty();
        }
        Field element = Field.of("", ShapeReader.typeOf(values))
                .with(Flag.NULLABLE, values.size() < list.parts().size());
        return Optional.of(
                values.equals(List.of(Term.TRUE, Term.FALSE))
                        ? element
                        : element.withAllowed(KnownTerms.literals(Term.list(values))));
    }

    /** Numbers have only a total, which does not tell whether they are whole. */
    private static Optional<Field> inTotal(List<Term> checks) {
        if (STRINGS.match(checks.get(0)).isEmpty()) {
            return TOTAL.match(checks.get(0))
                    .filter(found -> checks.size() == 1)
                    .map(found -> Field.of("", FieldType.DOUBLE));
        }
        Field element = Field.of("", FieldType.STRING);
        for (Term check : checks.subList(1, checks.size())) {
            String bytes = TOTAL.match(check).map(found -> found.get(1).text()).orElse("");
            Matcher each = JOINED.matcher(
                    EACH.match(check).map(found -> found.get(3).text()).orElse(""));
            if (bytes.matches("\\d{1,15}")) {
                element = element.withSize(element.size().withWorst(new Spread.Limit(Long.parseLong(bytes))));
            } else if (!each.matches()) {
                return Optional.empty();
            } else {
                Matcher length = LENGTH.matcher(each.group(1));
                element = length.matches()
                        ? element.withSize(
                                element.size().withMin(length.group(1).equals("1") ? Long.valueOf(1) : null))
                        : matching(element, each.group(1));
            }
        }
        return Optional.of(element);
    }
}
