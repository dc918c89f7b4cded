package dev.firedraft.rules;

import dev.firedraft.model.FieldType;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes terms. A name or a value that goes in stays a name or a value, whatever it holds. */
public final class Terms {
    public static final Term NULL = name("null");
    public static final Term SIGNED_IN = name("request").member("auth").op("!=", NULL);
    public static final Term CALLER = name("request").member("auth").member("uid");
    public static final Term TOKEN = name("request").member("auth").member("token");
    public static final Term NOW = name("request").member("time");
    public static final Term STORED = name("resource").member("data");
    public static final Term INCOMING = name("request").member("resource").member("data");
    public static final Term EMPTY_MAP = Term.leaf(Term.Kind.MAP, "");

    /** The language's keywords and namespaces, and words that it keeps for later. */
    private static final Set<String> KEYWORDS = Set.of(("allow and arguments as break case const continue default do"
                    + " duration else false for function hashing if import in is latlng let loop match math namespace"
                    + " not null or package return rules_version service switch timestamp true var void while")
            .split(" "));

    private static final Pattern PLAIN_SEGMENT = Pattern.compile("\\w[\\w-]*");
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z]\\w*");

    private Terms() {}

    public static boolean isIdentifier(String name) {
        return IDENTIFIER.matcher(name).matches() && !KEYWORDS.contains(name);
    }

    /** Whether an id can stand as it is in a path. */
    public static boolean isPlainSegment(String id) {
        return PLAIN_SEGMENT.matcher(id).matches();
    }

    public static Term name(String identifier) {
        return Term.leaf(Term.Kind.NAME, identifier);
    }

    public static Term string(String text) {
        return Term.leaf(Term.Kind.STRING, text);
    }

    public static Term stringList(List<String> texts) {
        return Term.list(Lists.map(texts, Terms::string));
    }

    public static Term number(long value) {
        return Term.leaf(Term.Kind.NUMBER, Long.toString(value));
    }

    /** With a decimal point and no exponent, which the language lacks. */
    public static Term fraction(double value) {
        String digits = BigDecimal.valueOf(value).toPlainString();
        return Term.leaf(Term.Kind.NUMBER, digits.contains(".") ? digits : digits + ".0");
    }

    public static Term call(String function, Term... arguments) {
        return new Term(Term.Kind.CALL, function, List.of(arguments), null);
    }

    /** The path of a document, below {@code /databases/$(database)/documents}. */
    public static Term document(List<Term> ids) {
        return new Term(
                Term.Kind.PATH,
                "",
                Lists.concat(List.of(string("databases"), name("database"), string("documents")), ids),
                null);
    }

    public static Term all(List<Term> terms) {
        return join("&&", terms);
    }

    public static Term all(Term... terms) {
        return all(List.of(terms));
    }

    public static Term any(List<Term> terms) {
        return join("||", terms);
    }

    public static Term any(Term... terms) {
        return any(List.of(terms));
    }

    /** One chain of {@code &&} or of {@code ||}, with {@code true}, {@code false} and repeated terms worked out. */
    public static Term join(String operator, List<Term> terms) {
        Term neutral = operator.equals("&&") ? Term.TRUE : Term.FALSE;
        Term decisive = operator.equals("&&") ? Term.FALSE : Term.TRUE;
        List<Term> needed = Lists.distinct(Lists.filter(terms, term -> !term.equals(neutral)));
        if (needed.isEmpty() || needed.contains(decisive)) {
            return needed.isEmpty() ? neutral : decisive;
        }
        return needed.size() == 1
                ? needed.get(0)
                : Term.operation(
                        operator, Lists.flatMap(needed, term -> term.is(operator) ? term.parts() : List.of(term)));
    }

    /** As {@code is} names the type of a field. */
    public static String typeName(FieldType type) {
        return switch (type) {
            case INTEGER -> "int";
            // JavaScript sends a whole number as an integer.
            case DOUBLE -> "number";
            case BOOLEAN -> "bool";
            case GEOPOINT -> "latlng";
            case REFERENCE -> "path";
            case ARRAY -> "list";
            case STRING, TIMESTAMP, BYTES, MAP, VECTOR, ONE_OF -> Words.of(type);
        };
    }
}
