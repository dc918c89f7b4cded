package dev.firedraft.code.source;

import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/** Makes TypeScript. A name or a value that goes in stays a name or a value, whatever it holds. */
public final class Ts {
    public static final Code STRING = Code.of("string");
    public static final Code NUMBER = Code.of("number");
    private static final int COMMENT_COLUMNS = 92;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private static final Pattern TAG = Pattern.compile("@(?<!\\S@)");

    private Ts() {}

    public static Code string(String text) {
        String quoted = text.replace("\\", "\\\\").replace("'", "\\'");
        return new Code.Text("'"
                + UNPRINTABLE
                        .matcher(quoted)
                        .replaceAll(found ->
                                "\\\\u{" + Integer.toHexString(found.group().codePointAt(0)) + "}")
                + "'");
    }

    public static Code strings(List<String> texts) {
        return array(Lists.map(texts, Ts::string));
    }

    public static Code number(long value) {
        return new Code.Text(Long.toString(value));
    }

    public static Code number(double value) {
        return new Code.Text(
                Double.isFinite(value)
                        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                        : Double.toString(value));
    }

    public static Code array(List<Code> elements) {
        return new Code.Items("[", elements, ",", "]");
    }

    public static Code object(List<Code> members) {
        return new Code.Items("{", members, ",", "}");
    }

    /** A member of an object, in short where its value is a variable of its name. */
    public static Code member(String name, Code value) {
        // As a plain key this one would set the object's prototype.
        Code key = name.equals("__proto__") ? Code.of("[%s]", string(name)) : key(name);
        return value.equals(key) && Identifiers.isVariable(name) ? value : Code.of("%s: %s", key, value);
    }

    public static Code objectType(List<Code> members) {
        return members.isEmpty() ? Code.of("Record<string, never>") : new Code.Items("{", members, ";", "}");
    }

    public static Code memberType(String name, boolean optional, Code type, String description) {
        return documented(description, Code.of(optional ? "%s?: %s" : "%s: %s", key(name), type));
    }

    public static Code union(List<Code> types) {
        List<Code> each = Lists.distinct(types);
        return each.size() < 2 ? each.stream().findFirst().orElse(Code.of("never")) : new Code.Chain(each, " | ");
    }

    public static Code arrayOf(Code type) {
        return type instanceof Code.Text ? Code.of("%s[]", type) : Code.of("Array<%s>", type);
    }

    public static Code awaited(Code promise) {
        return Code.of("await %s", promise);
    }

    public static Code constant(Code name, Code value) {
        return Code.of("const %s = %s;", name, value);
    }

    /** With a doc comment above it, unless the text is blank. Each line of the text is a paragraph. */
    public static Code documented(String text, Code code) {
        List<String> lines = Lists.flatMap(
                text.strip().lines().toList(),
                line -> List.of(WordUtils.wrap(
                                TAG.matcher(UNPRINTABLE
                                                .matcher(line)
                                                .replaceAll(" ")
                                                .replace("*/", "*\\/"))
                                        .replaceAll("\\\\@"),
                                COMMENT_COLUMNS,
                                "\n",
                                false)
                        .split("\n")));
        if (lines.isEmpty()) {
            return code;
        }
        List<String> comment = lines.size() == 1
                ? List.of("/** " + lines.get(0) + " */")
                : Lists.concat(List.of("/**"), Lists.append(Lists.map(lines, line -> " * " + line), " */"));
        return new Code.Lines(Lists.append(Lists.<String, Code>map(comment, Code.Text::new), code));
    }

    private static Code key(String name) {
        return Identifiers.isWord(name) ? new Code.Text(name) : string(name);
    }
}
