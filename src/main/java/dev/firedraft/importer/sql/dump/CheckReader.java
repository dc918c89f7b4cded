package dev.firedraft.importer.sql.dump;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.access.Literals;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns a CHECK into constraints of fields, where it is a range, a list, a length or a pattern of one column. */
final class CheckReader {
    private static final String NUMBER = "-?\\d{1,18}(?:\\.\\d{1,18})?";
    private static final String LITERAL = "(?:\\$\\d+;|" + NUMBER + ")";
    private static final String MEASURE = "(@|(?:char_length|character_length|length|len|octet_length)@)";
    private static final Pattern COMPARISON = Pattern.compile(MEASURE + "(<=|>=|<|>|=)(" + NUMBER + ")");
    private static final Pattern REVERSED = Pattern.compile("(" + NUMBER + ")([<>]=?)" + MEASURE);
    private static final Pattern BETWEEN = Pattern.compile(MEASURE + "between(" + NUMBER + ")and(" + NUMBER + ")");
    private static final Pattern LIST =
            Pattern.compile("(?:@in|@=anyarray\\[|@=)(" + LITERAL + "(?:," + LITERAL + ")*+)]?");
    private static final Pattern MATCH =
            Pattern.compile("(?:@(like|ilike|~~\\*?|~\\*?|regexp|rlike)|regexp_like@,)(\\$\\d+;)");
    private static final Pattern NOT_EMPTY = Pattern.compile("@(?:<>|!=)(\\$\\d+;)");

    private final TableDraft table;
    private final Map<String, Field> shapes;
    private final List<String> strings = new ArrayList<>();
    private final Set<String> columns = new HashSet<>();

    private CheckReader(TableDraft table, Map<String, Field> shapes) {
        this.table = table;
        this.shapes = shapes;
    }

    /** Adds what it can to the columns' shapes, and gives the tests that those do not say in full. */
    static List<String> apply(List<Token> check, TableDraft table, Map<String, Field> shapes) {
        return Lists.map(
                Lists.filter(conjuncts(check), test -> !new CheckReader(table, shapes).read(test)),
                test -> new Phrase(test).excerpt());
    }

    private static List<List<Token>> conjuncts(List<Token> tokens) {
        if (tokens.size() == 1 && tokens.get(0).isGroup()) {
            return conjuncts(tokens.get(0).inner());
        }
        List<List<Token>> parts = new ArrayList<>();
        int start = 0;
        boolean between = false;
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.get(at).is("OR", "CASE")) {
                return List.of(tokens);
            }
            if (tokens.get(at).is("AND") && !between) {
                parts.add(tokens.subList(start, at));
                start = at + 1;
            }
            between =
                    tokens.get(at).is("BETWEEN") || (between && !tokens.get(at).is("AND"));
        }
        return parts.isEmpty()
                ? List.of(tokens)
                : Lists.flatMap(Lists.append(parts, tokens.subList(start, tokens.size())), CheckReader::conjuncts);
    }

    private boolean read(List<Token> tokens) {
        // A CHECK passes null anyway.
        String test = spelled(new Phrase(tokens)).replaceFirst("^@isnullor|or@isnull$", "");
        if (columns.size() != 1) {
            return false;
        }
        String column = columns.iterator().next();
        String ends = BETWEEN.matcher(test).replaceAll("$1>=$2and$1<=$3");
        boolean exact = true;
        for (String part : ends.contains("or@") ? List.of(ends.replace("or@=", ",")) : List.of(ends.split("and", -1))) {
            Field field = requireNonNull(shapes.get(column));
            Optional<Field> constrained = constrained(field, part);
            if (constrained.isEmpty() && ends.contains("or")) {
                return false;
            }
            shapes.put(column, constrained.orElse(field));
            exact &= constrained.isPresent() && !(field.type() == FieldType.DOUBLE && part.matches(".*[<>][^=].*"));
        }
        return exact;
    }

    /** In lower case and without spaces, brackets and casts, with {@code @} for a column and {@code $0;} for the first string. */
    private String spelled(Phrase phrase) {
        StringBuilder text = new StringBuilder();
        while (!phrase.rest().isEmpty()) {
            if (phrase.skip("::") || phrase.skip(":", ":")) {
                phrase.name();
                phrase.skipAny("VARYING", "PRECISION");
                phrase.skip("[", "]");
                continue;
            }
            Token token = phrase.next();
            boolean prefix = token.kind() == Token.Kind.WORD
                    && token.text().matches("(?i)N|_\\w+")
                    && phrase.peek(0).kind() == Token.Kind.STRING;
            if (token.isGroup()) {
                text.append(spelled(new Phrase(token.inner())));
            } else if (token.kind() == Token.Kind.STRING
                    && token.bytes() == StorageSize.utf8(token.text())
                    && !token.isUndecoded()) {
                text.append('$').append(strings.size()).append(';');
                strings.add(token.text());
            } else if (token.isName()
                    && !prefix
                    && table.has(token.text())
                    && !phrase.peek(0).isGroup()) {
                columns.add(TableDraft.key(token.text()));
                text.append('@');
            } else if (!prefix) {
                text.append(token.sql().toLowerCase(Locale.ROOT).replaceAll("[@$]", "?"));
            }
        }
        return text.toString();
    }

    private Optional<Field> constrained(Field field, String test) {
        Matcher reversed = REVERSED.matcher(test);
        Matcher comparison = COMPARISON.matcher(
                reversed.matches()
                        ? reversed.group(3)
                                + StringUtils.replaceChars(reversed.group(2), "<>", "><")
                                + reversed.group(1)
                        : test);
        if (comparison.matches()) {
            return compared(
                    field, !comparison.group(1).equals("@"), comparison.group(2), new BigDecimal(comparison.group(3)));
        }
        Matcher list = LIST.matcher(test);
        if (list.matches()) {
            List<Value> values = Lists.distinct(Lists.map(
                    List.of(list.group(1).split(",", -1)),
                    one -> one.startsWith("$") ? new Value.Text(string(one)) : new Value.Decimal(new BigDecimal(one))));
            return Optional.of(field.withAllowed(values))
                    .filter(any -> Lists.all(values, value -> Literals.canHold(field, value)));
        }
        Matcher empty = NOT_EMPTY.matcher(test);
        if (empty.matches() && string(empty.group(1)).isEmpty()) {
            return compared(field, true, ">", BigDecimal.ZERO);
        }
        Matcher match = MATCH.matcher(test);
        return match.matches()
                        && field.type() == FieldType.STRING
                        && field.patterns().isEmpty()
                ? pattern(requireNonNullElse(match.group(1), "~"), string(match.group(2)))
                        .map(Constraint.Matches::new)
                        .filter(pattern -> pattern.fault().isEmpty())
                        .map(field::with)
                : Optional.empty();
    }

    private String string(String mark) {
        return strings.get(Integer.parseInt(mark.substring(1, mark.length() - 1)));
    }

    /** A range takes in its ends, so for a fraction it says less than {@code >} does. */
    private static Optional<Field> compared(Field field, boolean ofLength, String operator, BigDecimal number) {
        if (ofLength
                ? field.type() != FieldType.STRING && field.type() != FieldType.BYTES
                : !field.type().isNumber()) {
            return Optional.empty();
        }
        boolean whole = ofLength || field.type() == FieldType.INTEGER;
        BigDecimal floor = number.setScale(0, RoundingMode.FLOOR);
        BigDecimal ceiling = number.setScale(0, RoundingMode.CEILING);
        BigDecimal least = operator.startsWith("<")
                ? null
                : !whole ? number : operator.equals(">") ? floor.add(BigDecimal.ONE) : ceiling;
        BigDecimal most = operator.startsWith(">")
                ? null
                : !whole ? number : operator.equals("<") ? ceiling.subtract(BigDecimal.ONE) : floor;
        if (ofLength) {
            Spread size = least == null || least.signum() <= 0
                    ? field.size()
                    : field.size().withMin(least.longValue());
            return Optional.of(field.withSize(most == null ? size : size.withWorst(new Spread.Limit(most.longValue()))))
                    .filter(any -> most == null || most.signum() > 0);
        }
        Constraint.Range old = field.constraint(Constraint.Range.class).orElse(new Constraint.Range(null, null));
        return Optional.of(field.with(new Constraint.Range(
                tighter(old.minimum(), least, BigDecimal::max), tighter(old.maximum(), most, BigDecimal::min))));
    }

    private static @Nullable Value tighter(
            @Nullable Value old, @Nullable BigDecimal end, BinaryOperator<BigDecimal> choose) {
        return end == null
                ? old
                : new Value.Decimal(old instanceof Value.Decimal number ? choose.apply(number.value(), end) : end);
    }

    /** SQL's expressions match anywhere in a string, and a model's the whole of it. */
    private static Optional<String> pattern(String operator, String text) {
        String flags = operator.endsWith("*") || operator.equals("ilike") ? "(?i)" : "";
        if (operator.matches("i?like|~~\\*?")) {
            // The dialects differ in what brackets and backslashes mean here.
            return text.matches("(?s).*[\\[\\\\].*")
                    ? Optional.empty()
                    : Optional.of(flags
                            + text.replaceAll("[.*+?^$(){}|\\]]", "\\\\$0")
                                    .replace("_", ".")
                                    .replace("%", ".*"));
        }
        boolean anchored = text.startsWith("^") && text.endsWith("$") && !text.endsWith("\\$") && !text.contains("|");
        return Optional.of(
                flags + (anchored ? text.substring(1, text.length() - 1) : "(?s:.*)(?:" + text + ")(?s:.*)"));
    }
}
