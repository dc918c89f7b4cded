package dev.firedraft.ui.code;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.StyledSegment;

/** Gives each piece of a line its style class in code.css. */
final class Highlighter {
    private record Token(String style, String regex) {}

    private record Grammar(List<Token> tokens, Pattern pattern) {
        static Grammar of(Token... tokens) {
            return new Grammar(
                    List.of(tokens),
                    Pattern.compile(Stream.of(tokens)
                            .map(token -> "(" + token.regex() + ")")
                            .collect(joining("|"))));
        }

        String styleOf(MatchResult match) {
            int group = 1;
            while (match.group(group) == null) {
                group++;
            }
            return tokens.get(group - 1).style();
        }
    }

    // Possessive, so that a long string does not overflow the matcher's stack.
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Token LITERAL = new Token("literal", "\\b(?:true|false|null|\\d+(?:\\.\\d+)?)\\b");
    private static final Token COMMENT = new Token("comment", "//.*|/\\*.*?(?:\\*/|$)|^\\s*\\*(?:/|\\s.*|$)");

    private static final Grammar RULES = Grammar.of(
            COMMENT,
            new Token("string", QUOTED + "|" + QUOTED.replace('"', '\'')),
            new Token("keyword", "(?<![\\w./])(?:rules_version|service|match|allow|if|function|let|return|in|is)\\b"),
            new Token("name", "\\{\\w+(?:=\\*\\*)?}|(?<![\\w./])(?:request|resource)\\b"),
            new Token("call", "\\b\\w++(?=\\()"),
            LITERAL);
    private static final Grammar TYPESCRIPT = Grammar.of(
            COMMENT,
            new Token("string", QUOTED + "|" + QUOTED.replace('"', '\'') + "|" + QUOTED.replace('"', '`')),
            // Not where a field has the name of one.
            new Token(
                    "keyword",
                    "(?U)(?<![\\w$])(?<![^.]\\.)(?:as|async|await|break|case|catch|class|const|continue|default|do|else|export|extends|finally"
                            + "|for|from|function|if|import|in|instanceof|interface|keyof|let|new|of|readonly|return|satisfies|switch|throw|try|type|typeof|while|yield)(?![\\w$]|\\??:)"),
            new Token("name", "\\b(?:\\p{Lu}\\w*+|boolean|never|number|string|undefined|unknown|void)\\b"),
            new Token("call", "\\b\\w++(?=\\()"),
            LITERAL);
    private static final Grammar JSON =
            Grammar.of(new Token("key", QUOTED + "(?=\\s*:)"), new Token("string", QUOTED), LITERAL);

    private Highlighter() {}

    static StyledDocument<Collection<String>, String, Collection<String>> document(
            CodeView.Language language, String text) {
        ReadOnlyStyledDocumentBuilder<Collection<String>, String, Collection<String>> builder =
                new ReadOnlyStyledDocumentBuilder<>(SegmentOps.styledTextOps(), List.of());
        for (String line : text.isEmpty() ? List.of("") : text.lines().toList()) {
            switch (language) {
                case RULES -> builder.addParagraph(pieces(RULES, line));
                case JSON -> builder.addParagraph(pieces(JSON, line));
                case TYPESCRIPT -> builder.addParagraph(pieces(TYPESCRIPT, line));
                case DIFF -> builder.addParagraph(line, List.of(), List.of(changeOf(line)));
                case PLAIN -> builder.addParagraph(line, List.of());
            }
        }
        return builder.build();
    }

    private static List<StyledSegment<String, Collection<String>>> pieces(Grammar grammar, String line) {
        List<StyledSegment<String, Collection<String>>> pieces = new ArrayList<>();
        Matcher matcher = grammar.pattern().matcher(line);
        int end = 0;
        while (matcher.find()) {
            if (matcher.start() > end) {
                pieces.add(new StyledSegment<>(line.substring(end, matcher.start()), List.of()));
            }
            pieces.add(new StyledSegment<>(matcher.group(), List.of(grammar.styleOf(matcher))));
            end = matcher.end();
        }
        if (end < line.length() || pieces.isEmpty()) {
            pieces.add(new StyledSegment<>(line.substring(end), List.of()));
        }
        return pieces;
    }

    private static String changeOf(String line) {
        if (line.startsWith("+++ ") || line.startsWith("--- ")) {
            return "file";
        }
        return switch (line.isEmpty() ? ' ' : line.charAt(0)) {
            case '+' -> "added";
            case '-' -> "removed";
            case '@' -> "hunk";
            default -> "same";
        };
    }
}
