package dev.firedraft.edit;

import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.FieldPath;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Renames inside a custom grant's rules expression, for the spellings whose meaning is certain. */
final class Expressions {
    private static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String IDENTIFIER = "[A-Za-z_]\\w*+";
    private static final Pattern DATA =
            Pattern.compile(STRING + "|\\bresource\\.data((?:\\." + IDENTIFIER + "(?!\\())++)");
    private static final Pattern NAME = Pattern.compile(STRING + "|(?<![\\w./])(" + IDENTIFIER + ")(?!\\()");

    private Expressions() {}

    /** Follows {@code resource.data.a.b} and {@code request.resource.data.a.b}. */
    static String withFields(String expression, UnaryOperator<FieldPath> change) {
        return DATA.matcher(expression)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group()
                                : change.apply(FieldPath.parse(match.group(1).substring(1))).segments().stream()
                                        .map(Expressions::selector)
                                        .collect(joining("", "resource.data", ""))));
    }

    static String withVariable(String expression, String old, String name) {
        return NAME.matcher(expression)
                .replaceAll(match -> Matcher.quoteReplacement(old.equals(match.group(1)) ? name : match.group()));
    }

    static boolean hasVariable(String expression, String name) {
        return NAME.matcher(expression).results().anyMatch(match -> name.equals(match.group(1)));
    }

    private static String selector(String key) {
        return key.matches(IDENTIFIER)
                ? "." + key
                : "['" + key.replace("\\", "\\\\").replace("'", "\\'") + "']";
    }
}
