package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Literals;
import dev.firedraft.access.RulesTokens;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Spells names and values so that, whatever they hold, they stay names and values. */
final class Syntax {
    static final String CALLER = "request.auth.uid";
    static final String INCOMING = "request.resource.data";
    static final String STORED = "resource.data";

    /** The language's keywords and namespaces, and words that it keeps for later. */
    private static final Set<String> KEYWORDS = Set.of(("allow and arguments as break case const continue default do"
                    + " duration else false for function hashing if import in is latlng let loop match math namespace"
                    + " not null or package return rules_version service switch timestamp true var void while")
            .split(" "));

    private Syntax() {}

    static boolean isIdentifier(String name) {
        return isPlainSegment(name)
                && Character.isLetter(name.charAt(0))
                && name.indexOf('-') < 0
                && !KEYWORDS.contains(name);
    }

    /** Whether an id can stand as it is in a path. */
    static boolean isPlainSegment(String id) {
        for (int at = 0; at < id.length(); at++) {
            if (!RulesTokens.isWordCharacter(id.charAt(at)) && (at == 0 || id.charAt(at) != '-')) {
                return false;
            }
        }
        return !id.isEmpty();
    }

    static String string(String text) {
        return "'" + visible(text.replace("\\", "\\\\").replace("'", "\\'")) + "'";
    }

    static String comment(String text) {
        return "// " + visible(text);
    }

    static String list(List<String> elements) {
        return "[" + String.join(", ", elements) + "]";
    }

    static String key(String key) {
        return key.equals(Condition.CALLER_KEY) ? CALLER : string(key);
    }

    static String member(String map, String name) {
        return isIdentifier(name) ? map + "." + name : map + "[" + string(name) + "]";
    }

    /** A field of a document; an error, which refuses the request, where it is missing. */
    static String field(String data, FieldPath path) {
        String field = data;
        for (String name : path.segments()) {
            field = name.equals(Condition.CALLER_KEY) ? field + "[" + CALLER + "]" : member(field, name);
        }
        return field;
    }

    static String fieldOr(String data, FieldPath path, String fallback) {
        return data + ".get(" + keys(path) + ", " + fallback + ")";
    }

    /** A path as {@code get} on a map takes it. */
    static String keys(FieldPath path) {
        return path.segments().size() == 1 ? key(path.first()) : list(Lists.map(path.segments(), Syntax::key));
    }

    /** A value for which {@link Literals#isOfType} holds, or null. */
    static String literal(Value value, FieldType type) {
        Optional<Instant> time = type == FieldType.TIMESTAMP ? Literals.instant(value) : Optional.empty();
        if (time.isPresent()) {
            long nanos = java.time.Duration.between(
                            Instant.ofEpochMilli(time.get().toEpochMilli()), time.get())
                    .toNanos();
            return "timestamp.value(" + time.get().toEpochMilli() + ")"
                    + (nanos == 0 ? "" : " + duration.value(" + nanos + ", 'ns')");
        }
        if (value instanceof Value.Decimal number) {
            OptionalLong whole = Literals.whole(value);
            return whole.isPresent() ? Long.toString(whole.getAsLong()) : fraction(number);
        }
        return value instanceof Value.Text text ? string(text.value()) : Literals.describe(value);
    }

    /** With a decimal point and no exponent, which the language lacks. */
    static String fraction(Value.Decimal number) {
        String digits = BigDecimal.valueOf(number.value().doubleValue()).toPlainString();
        return digits.contains(".") ? digits : digits + ".0";
    }

    /** Escapes whatever could end a line, or hide or reorder text before a reviewer's eyes. */
    private static String visible(String text) {
        if (isPlainSegment(text)) {
            return text;
        }
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(point -> {
            int type = Character.getType(point);
            boolean hidden = type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.SURROGATE
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR;
            for (char unit : Character.toChars(point)) {
                shown.append(hidden ? String.format(Locale.ROOT, "\\u%04x", (int) unit) : String.valueOf(unit));
            }
        });
        return shown.toString();
    }
}
