package dev.firedraft.edit.line;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The smallest parts of a line, each printed and read side by side: names, fields, amounts and values. */
final class Atoms {
    private static final Pattern NAME = Variable.NAME;
    private static final Pattern SEGMENT = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$]+");
    private static final Pattern WORD = Pattern.compile("[^\\s,\\[\\]{}()\"'`=<>!$][^\\s,\\[\\]{}()\"]*");
    private static final Pattern PLAIN_TEXT = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.:@-]*");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d{1,4})?");
    private static final String TERM = "(?:[\\p{L}\\p{M}\\p{N}_.]++(?:\\([^()\\n]*\\))?|\\([^()\\n]*\\))";
    private static final Pattern FORMULA = Pattern.compile(TERM + "(?: *[-+*/] *" + TERM + "){0,50}");

    private Atoms() {}

    static String name(String name) {
        return bareIf(NAME, name, '"');
    }

    static String name(Scanner in, String what) {
        return in.text(NAME, what);
    }

    static String field(FieldPath field) {
        return Lists.join(field.segments(), segment -> bareIf(SEGMENT, segment, '`'), ".");
    }

    static FieldPath field(Scanner in) {
        in.want(Wanted.Kind.FIELD);
        List<String> segments = new ArrayList<>();
        do {
            segments.add(in.inQuotes('`').or(() -> in.match(SEGMENT)).orElseThrow(() -> in.expected("A field")));
        } while (in.accept("."));
        return new FieldPath(segments);
    }

    static String amount(Amount amount) {
        return bareIf(FORMULA, amount.text(), '"');
    }

    static Amount amount(Scanner in) {
        return new Amount(in.text(FORMULA, "A number or a formula"));
    }

    static String value(Value value) {
        return value.match(
                Value::describe,
                Value::describe,
                Value::describe,
                text -> bare(text.value()).equals(text)
                        ? bareIf(PLAIN_TEXT, text.value(), '"')
                        : Scanner.quoted(text.value(), '"'),
                list -> "[" + Lists.join(list.values(), Atoms::value, ", ") + "]",
                map -> "{" + entries(map.entries(), ": ") + "}",
                Value::describe,
                parameter ->
                        "$" + (parameter.name().equals("uid") ? Scanner.quoted("uid", '"') : name(parameter.name())),
                result -> "$" + name(result.stepId()) + "." + field(result.field()));
    }

    static Value value(Scanner in) {
        in.want(Wanted.Kind.VALUE);
        if (in.accept("[")) {
            return new Value.ListOf(in.until("]", () -> value(in)));
        }
        if (in.accept("{")) {
            return new Value.MapOf(toMap(in.until("}", () -> entry(in, ":"))));
        }
        if (in.accept("$")) {
            return reference(in);
        }
        return in.inQuotes('"')
                .or(() -> in.inQuotes('\''))
                .<Value>map(Value.Text::new)
                .or(() -> in.match(WORD).map(Atoms::bare))
                .orElseThrow(() -> in.expected("A value"));
    }

    /** Sorted, since equal maps may iterate differently. */
    static String entries(Map<String, Value> entries, String sign) {
        return Lists.join(
                List.copyOf(new TreeMap<>(entries).entrySet()),
                entry -> name(entry.getKey()) + sign + value(entry.getValue()),
                ", ");
    }

    static Map.Entry<String, Value> entry(Scanner in, String sign) {
        String key = name(in, "A name");
        in.require(sign);
        return Map.entry(key, value(in));
    }

    static Map<String, Value> toMap(List<Map.Entry<String, Value>> entries) {
        Map<String, Value> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(map);
    }

    private static Value reference(Scanner in) {
        Optional<String> quoted = in.inQuotes('"');
        String name = quoted.orElseGet(() -> name(in, "A name after the $"));
        if (in.accept(".")) {
            return new Value.StepResult(name, field(in));
        }
        return quoted.isEmpty() && name.equals("uid") ? new Value.Caller() : new Value.Parameter(name);
    }

    private static Value bare(String word) {
        return switch (word) {
            case "null" -> new Value.Null();
            case "true", "false" -> new Value.Bool(word.equals("true"));
            default -> NUMBER.matcher(word).matches() ? new Value.Decimal(new BigDecimal(word)) : new Value.Text(word);
        };
    }

    private static String bareIf(Pattern plain, String text, char quote) {
        return plain.matcher(text).matches() ? text : Scanner.quoted(text, quote);
    }
}
