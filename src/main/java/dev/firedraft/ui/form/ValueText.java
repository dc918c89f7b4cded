package dev.firedraft.ui.form;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Values as a designer types them: {@code 42}, {@code draft}, {@code $uid}, {@code [a, b]}, {@code {city: Oslo}}. Quotes
 * are needed only round text that would read as something else.
 *
 * @param references whether a leading dollar makes a reference, as it does in a pattern
 * @param textual whether the field holds strings, so that {@code 42} and {@code true} are text
 * @param shape what is expected, and so which brackets may be left out
 */
public record ValueText(boolean references, boolean textual, Outline shape) {
    public static final ValueText LITERAL = new ValueText(false, false, Outline.ONE);

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
    private static final int MAX_NESTING = 20;

    public enum Outline {
        ONE,
        LIST,
        MAP
    }

    public Codec<Value> codec() {
        return new Codec<>(this::format, this::parse);
    }

    public Value parse(String typed) {
        String text = typed.strip();
        Reading reading = new Reading(text);
        if (shape == Outline.MAP && !text.startsWith("{")) {
            return new Reading("{" + text + "}").all();
        }
        if (shape == Outline.LIST && !text.startsWith("[")) {
            Value list = new Reading("[" + text + "]").all();
            List<Value> items = ((Value.ListOf) list).values();
            return items.size() == 1 && items.get(0).isUnknown() ? items.get(0) : list;
        }
        return text.matches("(?s)[\\[{\"].*") ? reading.all() : bare(text);
    }

    public String format(Value value) {
        String full = spelt(value);
        boolean bracketed = value instanceof Value.ListOf || value instanceof Value.MapOf;
        String brief = value instanceof Value.Text text ? text.value() : full;
        if (bracketed) {
            brief = full.substring(1, full.length() - 1);
        }
        try {
            return parse(brief).equals(value) && !brief.contains("\n") ? brief : full;
        } catch (EditRefused needsItsQuotes) {
            return full;
        }
    }

    private String spelt(Value value) {
        return value.match(
                Value::describe,
                Value::describe,
                decimal -> decimal.value().toPlainString(),
                text -> quotedUnless(readsAsText(text), text.value()),
                list -> "[" + Lists.join(list.values(), this::spelt, ", ") + "]",
                this::entries,
                Value::describe,
                Value::describe,
                Value::describe);
    }

    private String entries(Value.MapOf map) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        new TreeMap<>(map.entries())
                .forEach((key, one) -> text.add(quotedUnless(isPlain(key), key) + ": " + spelt(one)));
        return text.toString();
    }

    private boolean readsAsText(Value.Text text) {
        return isPlain(text.value())
                && !text.value().startsWith("$")
                && bare(text.value()).equals(text);
    }

    private Value bare(String word) {
        if (word.isEmpty() || (references && word.equals("$"))) {
            throw new EditRefused(word.isEmpty() ? "Enter a value; \"\" is the empty text." : "A name follows the $.");
        }
        if (word.equals("null")) {
            return new Value.Null();
        }
        if (!textual && (word.equals("true") || word.equals("false"))) {
            return new Value.Bool(word.equals("true"));
        }
        if (!textual && NUMBER.matcher(word).matches()) {
            return new Value.Decimal(new BigDecimal(word));
        }
        return references ? Value.ofNotation(word) : new Value.Text(word);
    }

    private static boolean isPlain(String text) {
        return text.equals(text.strip()) && text.matches("[^\\[\\]{},:\"\\n]+");
    }

    private static String quotedUnless(boolean plain, String text) {
        return plain
                ? text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    private final class Reading {
        private final String text;
        private int at;

        Reading(String text) {
            this.text = text;
        }

        Value all() {
            Value value = value(0);
            if (at < text.length()) {
                throw new EditRefused("More text follows the end of the value.");
            }
            return value;
        }

        private Value value(int depth) {
            if (depth > MAX_NESTING) {
                throw new EditRefused("Firestore nests values at most " + MAX_NESTING + " deep.");
            }
            if (take('[')) {
                List<Value> items = new ArrayList<>();
                until(']', () -> items.add(value(depth + 1)));
                return new Value.ListOf(List.copyOf(items));
            }
            if (take('{')) {
                Map<String, Value> entries = new LinkedHashMap<>();
                until('}', () -> {
                    String key = take('"') ? quoted() : upTo(":,}");
                    if (!take(':')) {
                        throw new EditRefused("A colon and a value follow each name, as in role: editor.");
                    }
                    entries.put(key, value(depth + 1));
                });
                return new Value.MapOf(Collections.unmodifiableMap(entries));
            }
            return take('"') ? new Value.Text(quoted()) : bare(upTo(",]}"));
        }

        private void until(char end, Runnable item) {
            while (!take(end)) {
                item.run();
                if (!take(',') && !text.startsWith(String.valueOf(end), at)) {
                    throw new EditRefused("A comma or a closing " + end + " is missing.");
                }
            }
        }

        private String quoted() {
            StringBuilder content = new StringBuilder();
            while (at < text.length() && text.charAt(at) != '"') {
                char next = text.charAt(at++);
                if (next == '\\' && at < text.length()) {
                    next = text.charAt(at) == 'n' ? '\n' : text.charAt(at);
                    at++;
                }
                content.append(next);
            }
            if (!take('"')) {
                throw new EditRefused("The closing quote is missing.");
            }
            return content.toString();
        }

        private String upTo(String ends) {
            int start = at;
            while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
                at++;
            }
            return text.substring(start, at).strip();
        }

        private boolean take(char wanted) {
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
            boolean found = at < text.length() && text.charAt(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }
    }
}
