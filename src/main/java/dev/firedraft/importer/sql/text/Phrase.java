package dev.firedraft.importer.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run of tokens, read from the left. Past its end lies a token that matches nothing. */
public final class Phrase {
    private static final int EXCERPT = 60;
    private final List<Token> tokens;
    private int at;

    public Phrase(List<Token> tokens) {
        this.tokens = tokens;
    }

    public Token peek(int ahead) {
        return at + ahead < tokens.size() ? tokens.get(at + ahead) : Token.NOTHING;
    }

    public Token next() {
        Token token = peek(0);
        at = Math.min(at + 1, tokens.size());
        return token;
    }

    public List<Token> rest() {
        return tokens.subList(at, tokens.size());
    }

    /** Passes these words if they all come next, in this order. */
    public boolean skip(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        at += words.length;
        return true;
    }

    /** Passes one of these words, if it comes next. */
    public boolean skipAny(String... words) {
        return Stream.of(words).anyMatch(this::skip);
    }

    /** Passes all up to and including this word, if it is there. */
    public boolean skipPast(String word) {
        for (int i = at; i < tokens.size(); i++) {
            if (tokens.get(i).is(word)) {
                at = i + 1;
                return true;
            }
        }
        return false;
    }

    public boolean has(String... words) {
        return rest().stream().anyMatch(token -> token.is(words));
    }

    /** The parts of a dotted name; none if no name comes next. SQLite takes a string for a name. */
    public List<String> name() {
        List<String> parts = new ArrayList<>();
        do {
            if (peek(0).isName() || peek(0).kind() == Token.Kind.STRING) {
                parts.add(next().text());
            }
        } while (skip("."));
        return parts;
    }

    /** What is left, cut at its commas. */
    public List<Phrase> split() {
        List<Phrase> parts = new ArrayList<>();
        int start = at;
        for (int i = at; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(",")) {
                if (i > start) {
                    parts.add(new Phrase(tokens.subList(start, i)));
                }
                start = i + 1;
            }
        }
        return parts;
    }

    public int line() {
        return tokens.isEmpty() ? 0 : tokens.get(0).line();
    }

    /** The whole phrase on one line. */
    public String sql() {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens) {
            text.append(text.isEmpty() || token.gap() == Token.Gap.NONE ? "" : " ")
                    .append(token.sql());
        }
        return text.toString();
    }

    public String excerpt() {
        return StringUtils.abbreviate(sql(), "…", EXCERPT);
    }
}
