package dev.firedraft.importer.sql.text;

import dev.firedraft.support.Lists;
import java.util.List;

/**
 * A word, a literal, a sign, or all that lies between two brackets.
 *
 * @param text without its quotes; only the start of a long literal
 * @param bytes the length of the whole text in UTF-8
 * @param storedBytes its length in the file, without its escapes
 */
public record Token(Kind kind, String text, long bytes, long storedBytes, int line, Gap gap, List<Token> inner) {
    public enum Kind {
        WORD,
        QUOTED,
        STRING,
        /** A routine's text between dollar signs. */
        BODY,
        NUMBER,
        SIGN,
        GROUP,
        /** The delimiter, or a line with {@code GO} or a slash. */
        END,
        EOF
    }
    /** What parts a token from the one before. */
    public enum Gap {
        NONE,
        SPACE,
        LINE
    }

    static final Token NOTHING = new Token(Kind.EOF, "", 0, 0, 0, Gap.LINE, List.of());

    /** Whether this is one of these keywords or signs, in any case. */
    public boolean is(String... words) {
        if (kind == Kind.WORD || kind == Kind.SIGN) {
            for (String word : words) {
                if (text.equalsIgnoreCase(word)) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    /** Whether it has bytes that are no text in the file's encoding. */
    public boolean isUndecoded() {
        return text.indexOf(CharacterReader.UNDECODED) >= 0;
    }

    public boolean isGroup() {
        return kind == Kind.GROUP;
    }

    /** A group's content, cut at its commas. */
    public List<Phrase> items() {
        return new Phrase(inner).split();
    }

    /** What each of a group's items starts with. */
    public List<String> firstWords() {
        return Lists.map(items(), item -> item.peek(0).text());
    }

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** In the one spelling that the parser is set up for. */
    public String sql() {
        return switch (kind) {
            case QUOTED -> quoted(text);
            case STRING, BODY -> "'" + text.replace("'", "''") + "'";
            case GROUP -> "(" + new Phrase(inner).sql() + ")";
            default -> text;
        };
    }
}
