package dev.firedraft.access;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.ToIntFunction;

/** Text in the rules language, cut into tokens without its comments. */
public record RulesSource(String text, List<Token> tokens) {
    /** With {@code return}, the tokens that cost nothing. */
    private static final String FREE = "()]},.:;/$=";

    public record Token(String text, int start) {
        int end() {
            return start + text.length();
        }
    }

    public static RulesSource of(String text) {
        return new RulesSource(text, RulesTokens.of(text));
    }

    public boolean mentions(String word) {
        return Lists.any(tokens, token -> token.text().equals(word));
    }

    /** Without comments and line breaks, and otherwise spaced as it was. */
    public String oneLine() {
        StringBuilder line = new StringBuilder();
        int end = -1;
        for (Token token : tokens) {
            line.append(end >= 0 && token.start() > end ? " " : "").append(token.text());
            end = token.end();
        }
        return line.toString();
    }

    /**
     * How many of a request's 1,000 expressions this takes when all of it is evaluated. As on the emulator, each name,
     * literal, list, path and operator is one, and {@code &&} and {@code ||} are two.
     *
     * @param bodyOf the expressions in the body of the function with this name; 0 for a built-in one
     */
    public int expressions(ToIntFunction<String> bodyOf) {
        long count = 0;
        for (int at = 0; at < tokens.size(); at++) {
            String token = word(at);
            if (token.equals("&&")
                    || token.equals("||")
                    || (token.equals("databases") && word(at - 1).equals("/"))) {
                count += 2;
            } else if (token.length() == 1 ? FREE.indexOf(token.charAt(0)) < 0 : !token.equals("return")) {
                count += 1 + (word(at + 1).equals("(") && !word(at - 1).equals(".") ? bodyOf.applyAsInt(token) : 0);
            }
        }
        // Functions that each call the next twice would otherwise overflow.
        return (int) Math.min(count, Short.MAX_VALUE);
    }

    /** Empty outside the text. */
    String word(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index).text() : "";
    }
}
