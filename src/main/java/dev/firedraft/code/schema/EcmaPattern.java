package dev.firedraft.code.schema;

import dev.firedraft.model.Constraint;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites an RE2 expression in JSON Schema's dialect, which is JavaScript's in its Unicode mode. */
final class EcmaPattern {
    private static final String SYNTAX = "^$\\.*+?()[]{}|";
    private static final String SPACE = "\\t\\n\\f\\r ";
    private static final Map<String, String> POSIX = Map.ofEntries(
            Map.entry("alnum", "0-9A-Za-z"),
            Map.entry("alpha", "A-Za-z"),
            Map.entry("ascii", "\\x00-\\x7f"),
            Map.entry("blank", "\\t "),
            Map.entry("cntrl", "\\x00-\\x1f\\x7f"),
            Map.entry("digit", "0-9"),
            Map.entry("graph", "!-~"),
            Map.entry("lower", "a-z"),
            Map.entry("print", " -~"),
            Map.entry("punct", "!-/:-@\\[-`{-~"),
            Map.entry("space", "\\t-\\r "),
            Map.entry("upper", "A-Z"),
            Map.entry("word", "0-9A-Za-z_"),
            Map.entry("xdigit", "0-9A-Fa-f"));

    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(?:0|[1-9]\\d*)(?:,(?:0|[1-9]\\d*)?)?})\\??");
    private static final Pattern GROUP = Pattern.compile("\\(\\?(?::|P?<\\w+>)|\\((?!\\?)");
    private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzbB]");
    private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)");
    private static final Pattern NAMED_SET = Pattern.compile("\\[:(\\^?\\w+):]");
    private static final Pattern PROPERTY = Pattern.compile("\\\\([pP])(?:\\{(\\^?)(\\w+)}|(\\w))");
    private static final Pattern SHORT_SET = Pattern.compile("\\\\[dDwW]");
    private static final Pattern CODE = Pattern.compile("\\\\(?:x\\{(\\p{XDigit}+)}|x(\\p{XDigit}{2})|([0-7]{1,3}))");

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private boolean exact = true;

    private EcmaPattern(String source) {
        this.source = source;
    }

    /** Anchored, as the model's must match the whole string. Empty where it is faulty, or has what that dialect lacks, such as {@code (?i)}. */
    static Optional<String> of(Constraint.Matches pattern) {
        if (pattern.fault().isPresent()) {
            return Optional.empty();
        }
        EcmaPattern reader = new EcmaPattern(pattern.pattern());
        while (reader.exact && reader.at < reader.source.length()) {
            reader.term();
        }
        String body = reader.out.toString();
        return reader.exact
                ? Optional.of(body.contains("|") ? "^(?:" + body + ")$" : "^" + body + "$")
                : Optional.empty();
    }

    private void term() {
        if (take(GROUP, group -> group.group().length() == 1 ? "(" : "(?:")
                || take(REPEAT, MatchResult::group)
                || take(
                        QUOTED,
                        quoted -> quoted.group(1)
                                .codePoints()
                                .mapToObj(one -> literal(one, SYNTAX))
                                .collect(Collectors.joining()))
                || take(ANCHOR, this::anchor)
                || takeSet()) {
            return;
        }
        if (skip("(")) {
            exact = false;
        } else if (skip("[")) {
            bracket();
        } else if (skip(".")) {
            out.append("[^\\n]");
        } else if (skip("\\s") || skip("\\S")) {
            out.append(source.charAt(at - 1) == 's' ? "[" : "[^").append(SPACE).append(']');
        } else if (skip(")") || skip("|")) {
            out.append(source.charAt(at - 1));
        } else {
            out.append(literal(character(), SYNTAX));
        }
    }

    private String anchor(MatchResult anchor) {
        // JavaScript cannot repeat one.
        exact &= !REPEAT.matcher(source).region(anchor.end(), source.length()).lookingAt();
        return switch (anchor.group()) {
            case "^", "\\A" -> anchor.start() == 0 ? "" : "^";
            case "$", "\\z" -> anchor.end() == source.length() ? "" : "$";
            default -> anchor.group();
        };
    }

    private void bracket() {
        out.append(skip("^") ? "[^" : "[");
        // The first member may be the closing bracket itself.
        do {
            member();
        } while (exact && !skip("]"));
        out.append(']');
    }

    private void member() {
        if (take(NAMED_SET, this::namedSet) || takeSet()) {
            return;
        }
        if (skip("\\s")) {
            out.append(SPACE);
        } else if (skip("\\S")) {
            exact = false;
        } else {
            out.append(inBracket(character()));
            if (!source.startsWith("-]", at) && skip("-")) {
                out.append('-').append(inBracket(character()));
            }
        }
    }

    private String namedSet(MatchResult name) {
        exact &= POSIX.containsKey(name.group(1));
        return POSIX.getOrDefault(name.group(1), "");
    }

    private boolean takeSet() {
        return take(SHORT_SET, MatchResult::group) || take(PROPERTY, this::property);
    }

    private String property(MatchResult property) {
        String name = Objects.requireNonNullElse(property.group(3), property.group(4));
        boolean negated = property.group(1).equals("P") != "^".equals(property.group(2));
        // Not every validator knows that one.
        exact &= !name.equals("Any");
        boolean isCategory = name.length() <= 2 && !name.equals("Yi");
        return (negated ? "\\P{" : "\\p{") + (isCategory ? "" : "Script=") + name + "}";
    }

    /** Reads one character, however it is written. */
    private int character() {
        Matcher code = CODE.matcher(source).region(at, source.length());
        if (code.lookingAt()) {
            at = code.end();
            return code.group(3) != null
                    ? Integer.parseInt(code.group(3), 8)
                    : Integer.parseInt(Objects.requireNonNullElse(code.group(1), code.group(2)), 16);
        }
        boolean escaped = skip("\\");
        int character = source.codePointAt(at);
        at += Character.charCount(character);
        int control = escaped ? "afnrtv".indexOf(character) : -1;
        return control < 0 ? character : "\007\f\n\r\t\013".charAt(control);
    }

    private static String inBracket(int character) {
        // Java's validators would read two of these as an intersection.
        return character == '&' ? "\\x26" : literal(character, "\\[]^-");
    }

    private static String literal(int character, String special) {
        if (Character.isISOControl(character)) {
            return "\\x" + HexFormat.of().toHexDigits((byte) character);
        }
        return (special.indexOf(character) < 0 ? "" : "\\") + Character.toString(character);
    }

    private boolean take(Pattern token, Function<MatchResult, String> rewrite) {
        Matcher found = token.matcher(source).region(at, source.length());
        if (!found.lookingAt()) {
            return false;
        }
        out.append(rewrite.apply(found));
        at = found.end();
        return true;
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }
}
