package dev.firedraft.access;

import java.util.ArrayList;
import java.util.List;

/** Cuts rules text into tokens. By hand, since every generated condition passes through and a regex took a quarter of a review. */
public final class RulesTokens {
    private final String text;

    private RulesTokens(String text) {
        this.text = text;
    }

    /** A comment that is never closed is the last token, and a quote that is never closed is a token by itself. */
    static List<RulesSource.Token> of(String text) {
        return new RulesTokens(text).all();
    }

    public static boolean isWordCharacter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_';
    }

    private List<RulesSource.Token> all() {
        List<RulesSource.Token> tokens = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            char first = text.charAt(start);
            int end = start + 1;
            if (first == '/' && at(end) == '/') {
                while (!endsLine(end)) {
                    end++;
                }
            } else if (first == '/' && at(end) == '*') {
                int close = text.indexOf("*/", start + 2);
                if (close < 0) {
                    tokens.add(new RulesSource.Token("/*", start));
                    break;
                }
                end = close + 2;
            } else if (first != ' ' && (first < '\t' || first > '\r')) {
                end = endOfToken(start);
                tokens.add(new RulesSource.Token(text.substring(start, end), start));
            }
            start = end;
        }
        return tokens;
    }

    private int endOfToken(int start) {
        char first = text.charAt(start);
        if (isWordCharacter(first)) {
            return endOfWord(start);
        }
        return switch (first) {
            case '\'', '"' -> endOfString(start);
            case '&', '|' -> start + (at(start + 1) == first ? 2 : 1);
            case '=', '!', '<', '>' -> start + (at(start + 1) == '=' ? 2 : 1);
            default -> text.offsetByCodePoints(start, 1);
        };
    }

    private int endOfWord(int start) {
        int end = endOfDigits(start);
        if (end > start && at(end) == '.' && isDigit(at(end + 1))) {
            return endOfDigits(end + 1);
        }
        while (isWordCharacter(at(end))) {
            end++;
        }
        return end;
    }

    private int endOfDigits(int start) {
        int end = start;
        while (isDigit(at(end))) {
            end++;
        }
        return end;
    }

    private int endOfString(int start) {
        int end = start + 1;
        while (!endsLine(end) && at(end) != at(start)) {
            end += at(end) == '\\' && !endsLine(end + 1) ? 2 : 1;
        }
        return (endsLine(end) ? start : end) + 1;
    }

    private boolean endsLine(int index) {
        return at(index) == '\n' || at(index) == '\r';
    }

    /** Past the text, a line's end. */
    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\n';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
