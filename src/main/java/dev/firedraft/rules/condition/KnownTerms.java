package dev.firedraft.rules.condition;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Value;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Term.Kind;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The words of the rules language that the importer knows. */
public final class KnownTerms {
    private static final String CHANGED = "request.resource.data.diff(resource.data).affectedKeys()";
    public static final TermPattern CHANGES = new TermPattern(CHANGED + ".hasAny([_])");
    public static final TermPattern KEEPS = new TermPattern("!" + CHANGED + ".hasAny([_])");
    public static final TermPattern CHANGES_ONLY = new TermPattern(CHANGED + ".hasOnly(_)");
    /** The defaults with which generated rules read a nested field: today's, and that of rules exported earlier. */
    public static final List<Term> ABSENT =
            List.of(RulesReader.expression("duration.value(0, 's')"), RulesReader.expression("[[]]"));

    /** A wildcard that has no name yet. */
    public static final String ANY_ID = "{*}";

    private static final int LONGEST_NUMBER = 30;

    private KnownTerms() {}

    public static Term id(int position) {
        return Term.leaf(Kind.ID, Integer.toString(position));
    }

    /** Where in the guarded path this wildcard stands. */
    public static OptionalInt position(Term term) {
        return term.kind() == Kind.ID && !term.equals(MatchBlock.DATABASE)
                ? OptionalInt.of(Integer.parseInt(term.text()))
                : OptionalInt.empty();
    }

    /** Whether it is a string that a model's path takes as a fixed id. */
    public static boolean isId(Term term) {
        return term.kind() == Kind.STRING
                && !term.text().contains("/")
                && !term.text().equals(CallerKey.TEXT)
                && new PathTemplate(List.of(term.text())).fault().isEmpty();
    }

    public static Optional<Value> literal(Term term) {
        return Optional.ofNullable(
                switch (term.kind()) {
                    case STRING -> new Value.Text(term.text());
                    case NUMBER ->
                        term.text().length() > LONGEST_NUMBER ? null : new Value.Decimal(new BigDecimal(term.text()));
                    case NAME ->
                        switch (term.text()) {
                            case "true", "false" -> new Value.Bool(term.equals(Term.TRUE));
                            case "null" -> new Value.Null();
                            default -> null;
                        };
                    default -> null;
                });
    }

    /** The elements of a list that holds strings and nothing else. */
    public static Optional<List<String>> strings(Term list) {
        return list.kind() == Kind.LIST
                        && !list.parts().isEmpty()
                        && Lists.all(list.parts(), part -> part.kind() == Kind.STRING)
                ? Optional.of(Lists.map(list.parts(), Term::text))
                : Optional.empty();
    }

    /** The segments after {@code /databases/$(database)/documents}. */
    public static Optional<List<Term>> belowRoot(Term path) {
        List<Term> root = List.of(Terms.string("databases"), MatchBlock.DATABASE, Terms.string("documents"));
        List<Term> parts = path.parts();
        return path.kind() == Kind.PATH
                        && parts.size() > root.size()
                        && parts.subList(0, root.size()).equals(root)
                ? Optional.of(parts.subList(root.size(), parts.size()))
                : Optional.empty();
    }

    /** The documents that a path in an expression can lead to. */
    public static Optional<PathTemplate> documents(Term path) {
        return belowRoot(path).flatMap(ids -> documents(Lists.map(ids, id -> isId(id) ? id.text() : ANY_ID)));
    }

    /** These segments as a model's path, if they can be one, with each wildcard named after its position. */
    public static Optional<PathTemplate> documents(List<String> segments) {
        return Optional.of(new PathTemplate(IntStream.range(0, segments.size())
                        .mapToObj(at -> PathTemplate.isWildcard(segments.get(at)) ? "{id" + at + "}" : segments.get(at))
                        .toList()))
                .filter(path -> !segments.isEmpty()
                        && path.namesDocuments()
                        && path.fault().isEmpty());
    }

    /** As {@link Terms#join}, through any brackets. */
    public static Term join(String operator, List<Term> terms) {
        return Terms.join(operator, Lists.flatMap(terms, term -> term.joinedBy(operator)));
    }

    /** The field that a term says an update leaves as it is. */
    public static Optional<FieldPath> kept(Term term) {
        Optional<FieldPath> top =
                KEEPS.first(term).filter(name -> name.kind() == Kind.STRING).map(name -> FieldPath.of(name.text()));
        return top.or(() -> sameBeforeAndAfter(term)
                .filter(use -> Lists.any(ABSENT, mark -> mark.equals(use.fallback())))
                .map(FieldUse::path));
    }

    /** The incoming field that a term compares with its stored self. */
    public static Optional<FieldUse> sameBeforeAndAfter(Term term) {
        return term.is("==")
                ? FieldUse.of(term.part(0), Terms.INCOMING)
                        .filter(use -> FieldUse.of(term.part(1))
                                .equals(Optional.of(new FieldUse(Terms.STORED, use.keys(), use.fallback()))))
                : Optional.empty();
    }

    /** The elements of a list of literals, each once, whether a number is written as an integer or as a float; else none. */
    public static List<Value> literals(Term list) {
        List<Value> values = Lists.found(list.parts(), KnownTerms::literal);
        boolean literal =
                list.kind() == Kind.LIST && values.size() == list.parts().size();
        return literal
                ? Lists.distinct(Lists.map(
                        values,
                        value -> value instanceof Value.Decimal number
                                ? new Value.Decimal(new BigDecimal(
                                        number.value().stripTrailingZeros().toPlainString()))
                                : value))
                : List.of();
    }

    /** With one term in the place of another, wherever that stands. */
    public static Term replaced(Term whole, Term old, Term fresh) {
        return whole.equals(old)
                ? fresh
                : whole.parts().isEmpty()
                        ? whole
                        : whole.withParts(Lists.map(whole.parts(), part -> replaced(part, old, fresh)));
    }

    /** What an id in a path is made from: {@code x} for {@code string(x)}, and for a segment {@code x[3]} of a reference. */
    public static Term idSource(Term id) {
        boolean asText = id.kind() == Kind.CALL
                && id.text().equals("string")
                && id.parts().size() == 1;
        return asText || (id.is("[]") && id.parts().size() == 2 && id.part(1).kind() == Kind.NUMBER) ? id.part(0) : id;
    }

    /** By how much {@code after == before + 2} or {@code after == before - 1} moves a number. */
    public static Optional<Value> step(Term test) {
        if (!test.is("==")
                || !(test.part(1).is("+") || test.part(1).is("-"))
                || test.part(1).parts().size() != 2) {
            return Optional.empty();
        }
        return literal(test.part(1).part(1))
                .flatMap(by -> by instanceof Value.Decimal number
                        ? Optional.of(
                                test.part(1).is("+")
                                        ? by
                                        : new Value.Decimal(number.value().negate()))
                        : Optional.empty());
    }
}
