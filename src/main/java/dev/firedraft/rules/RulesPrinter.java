package dev.firedraft.rules;

import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.Operation;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Prints the tree as a careful engineer would lay it out. */
public final class RulesPrinter {
    private static final int WIDTH = 110;
    private static final String INDENT = "  ";

    /** The compiler refuses an expression about 100 levels deep, and each term of a chain is a level. */
    private static final int LONGEST_CHAIN = 25;

    /** From the loosest to the tightest, as in the grammar. */
    private static final List<List<String>> PRECEDENCE = List.of(
            List.of("?"),
            List.of("||"),
            List.of("&&"),
            List.of("is"),
            List.of("in"),
            List.of("==", "!="),
            List.of("<", "<=", ">", ">="),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final int UNARY = PRECEDENCE.size();
    private static final int PRIMARY = UNARY + 1;

    private RulesPrinter() {}

    /** Whole lines. A match's functions stand after a blank line. */
    public static String lines(Declaration declaration, String indent) {
        String comment = declaration.comment().isEmpty() ? "" : indent + "// " + visible(declaration.comment()) + "\n";
        return comment
                + declaration.match(
                        match -> match(match, indent),
                        allow -> statement(
                                indent, "allow " + Operation.methods(allow.operations()) + ": if ", allow.condition()),
                        function -> indent + "function " + line(function.head()) + " {\n"
                                + Lists.join(
                                        function.lets(),
                                        let -> statement(indent + INDENT, "let " + let.name() + " = ", let.value()),
                                        "")
                                + statement(indent + INDENT, "return ", function.result()) + indent + "}\n");
    }

    public static String line(Term term) {
        String text = term.text();
        return switch (term.kind()) {
            case NAME, ID, NUMBER, OTHER_LITERAL -> text;
            case STRING -> quoted(text);
            case MEMBER ->
                operand(term.part(0), PRIMARY) + (Terms.isIdentifier(text) ? "." + text : "[" + quoted(text) + "]");
            case CALL -> text + "(" + elements(term.parts()) + ")";
            case METHOD ->
                operand(term.part(0), PRIMARY) + "." + text + "("
                        + elements(term.parts().subList(1, term.parts().size())) + ")";
            case OPERATION -> operation(term);
            case LIST -> "[" + elements(term.parts()) + "]";
            case MAP ->
                IntStream.range(0, term.parts().size() / 2)
                        .mapToObj(at -> line(term.part(2 * at)) + ": " + line(term.part(2 * at + 1)))
                        .collect(joining(", ", "{", "}"));
            case PATH ->
                Lists.join(
                        term.parts(),
                        id -> id.kind() == Term.Kind.STRING && Terms.isPlainSegment(id.text())
                                ? "/" + id.text()
                                : "/$(" + line(id) + ")",
                        "");
            case VERBATIM -> "(" + text + ")";
        };
    }

    private static String match(Declaration.Match match, String indent) {
        StringBuilder text = new StringBuilder(indent + "match /" + String.join("/", match.path()) + " {\n");
        boolean amongFunctions = false;
        for (Declaration inner : match.body()) {
            text.append(inner instanceof Declaration.Helper && !amongFunctions ? "\n" : "")
                    .append(lines(inner, indent + INDENT));
            amongFunctions = inner instanceof Declaration.Helper;
        }
        return text + indent + "}\n";
    }

    private static String statement(String indent, String start, Term term) {
        return indent + start + wrapped(term, indent.length() + start.length(), indent + INDENT) + ";\n";
    }

    /** On one line where that fits after {@code used} columns, else with a line for each term of a chain. */
    private static String wrapped(Term term, int used, String indent) {
        String line = line(term);
        return !isChain(term) || used + line.length() <= WIDTH
                ? line
                : chain(
                        term,
                        part -> wrapped(part, indent.length() + term.text().length() + 2, indent + INDENT),
                        "\n" + indent);
    }

    /** A chain inside another is bracketed even where precedence would do. */
    private static String chain(Term term, Function<Term, String> print, String gap) {
        List<Term> parts = term.parts();
        while (parts.size() > LONGEST_CHAIN) {
            List<Term> groups = new ArrayList<>();
            for (int from = 0; from < parts.size(); from += LONGEST_CHAIN) {
                groups.add(term.withParts(parts.subList(from, Math.min(parts.size(), from + LONGEST_CHAIN))));
            }
            parts = groups;
        }
        return Lists.join(
                parts,
                part -> isChain(part) || part.is("?") ? "(" + print.apply(part) + ")" : print.apply(part),
                gap + term.text() + " ");
    }

    private static String operation(Term term) {
        int level = precedence(term);
        if (isChain(term)) {
            return chain(term, RulesPrinter::line, " ");
        }
        if (level == UNARY) {
            return term.text() + operand(term.part(0), UNARY);
        }
        return switch (term.text()) {
            case "[]" ->
                operand(term.part(0), PRIMARY) + "["
                        + Lists.join(term.parts().subList(1, term.parts().size()), RulesPrinter::line, ":") + "]";
            case "is" -> operand(term.part(0), level) + " is " + term.part(1).text();
            case "?" -> operand(term.part(0), level + 1) + " ? " + line(term.part(1)) + " : " + line(term.part(2));
            default -> operand(term.part(0), level) + " " + term.text() + " " + operand(term.part(1), level + 1);
        };
    }

    private static boolean isChain(Term term) {
        return term.is("&&") || term.is("||");
    }

    /** A path would take a dot that follows it for more of its last id. */
    private static String operand(Term term, int least) {
        return precedence(term) < least || (least == PRIMARY && term.kind() == Term.Kind.PATH)
                ? "(" + line(term) + ")"
                : line(term);
    }

    private static int precedence(Term term) {
        if (term.kind() != Term.Kind.OPERATION || term.is("[]")) {
            return term.kind() == Term.Kind.NUMBER && term.text().startsWith("-") ? UNARY : PRIMARY;
        }
        int level = 0;
        while (level < UNARY && !PRECEDENCE.get(level).contains(term.text())) {
            level++;
        }
        return term.parts().size() == 1 && !isChain(term) ? UNARY : level;
    }

    private static String elements(List<Term> terms) {
        return Lists.join(terms, RulesPrinter::line, ", ");
    }

    private static String quoted(String text) {
        return "'" + visible(text.replace("\\", "\\\\").replace("'", "\\'")) + "'";
    }

    /** Escapes whatever could end a line, or hide or reorder text before a reviewer's eyes. */
    private static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int point = text.codePointAt(at);
            int type = Character.getType(point);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.SURROGATE
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                for (char unit : Character.toChars(point)) {
                    shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            } else {
                shown.appendCodePoint(point);
            }
        }
        return shown.toString();
    }
}
