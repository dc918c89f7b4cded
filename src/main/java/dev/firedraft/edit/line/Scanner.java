package dev.firedraft.edit.line;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a line. It notes what was looked for there, which gives both the errors and the completions. */
final class Scanner {
    /** What a keyword must not be followed by, so that {@code groups} and {@code group/a} are not {@code group}. */
    private static final Pattern WORD_GOES_ON = Pattern.compile("[\\p{L}\\p{M}\\p{N}_./{-]");

    private static final Pattern TOKEN = Pattern.compile("\\S{1,30}");
    private static final int MAX_NESTING = 40;

    private final String text;
    private final List<Wanted> wanted = new ArrayList<>();
    private int at;
    private int nesting;

    Scanner(String text) {
        this.text = text;
    }

    static String quoted(String text, char quote) {
        return quote
                + text.replace("\\", "\\\\")
                        .replace(String.valueOf(quote), "\\" + quote)
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                + quote;
    }

    /** All that was looked for since the last thing that was taken. */
    List<Wanted> wanted() {
        return Lists.distinct(wanted);
    }

    void want(Wanted.Kind kind) {
        wanted.add(Wanted.any(kind));
    }

    /** Takes a keyword or a sign that is worth suggesting. */
    boolean take(String word) {
        wanted.add(new Wanted(Wanted.Kind.WORD, word));
        return accept(word);
    }

    /** Takes another spelling, or punctuation. */
    boolean accept(String words) {
        int end = at;
        for (String word : words.split(" ", -1)) {
            int start = afterSpace(end);
            end = start + word.length();
            boolean goesOn = end < text.length()
                    && Character.isLetter(word.charAt(word.length() - 1))
                    && WORD_GOES_ON.matcher(text).region(end, text.length()).lookingAt();
            if (goesOn || !text.regionMatches(true, start, word, 0, word.length())) {
                return false;
            }
        }
        moveTo(end);
        return true;
    }

    void require(String word) {
        if (!take(word)) {
            throw unexpected();
        }
    }

    Optional<String> match(Pattern token) {
        Matcher matcher = token.matcher(text).region(afterSpace(at), text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        moveTo(matcher.end());
        return Optional.of(matcher.group());
    }

    Optional<String> inQuotes(char quote) {
        int start = afterSpace(at);
        if (start == text.length() || text.charAt(start) != quote) {
            return Optional.empty();
        }
        StringBuilder content = new StringBuilder();
        int next = start + 1;
        while (next < text.length() && text.charAt(next) != quote) {
            char letter = text.charAt(next++);
            if (letter == '\\' && next < text.length()) {
                int escape = "nrt".indexOf(text.charAt(next));
                letter = escape < 0 ? text.charAt(next) : "\n\r\t".charAt(escape);
                next++;
            }
            content.append(letter);
        }
        if (next == text.length()) {
            throw fault(start, "The quote", "is not closed");
        }
        moveTo(next + 1);
        return Optional.of(content.toString());
    }

    /** A bare token or any text in double quotes. */
    String text(Pattern bare, String what) {
        return inQuotes('"').or(() -> match(bare)).orElseThrow(() -> expected(what));
    }

    <T> List<T> commaSeparated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    /** The items up to a closing bracket, which may come at once. */
    <T> List<T> until(String closing, Supplier<T> item) {
        if (accept(closing)) {
            return List.of();
        }
        List<T> items = nested(() -> commaSeparated(item));
        if (!accept(closing)) {
            throw expected("A comma or " + closing);
        }
        return items;
    }

    <T> T nested(Supplier<T> inside) {
        if (++nesting > MAX_NESTING) {
            throw fault(position(), "The bracket", "is nested more than " + MAX_NESTING + " deep");
        }
        T read = inside.get();
        nesting--;
        return read;
    }

    int position() {
        return afterSpace(at);
    }

    boolean isAtEnd() {
        return position() == text.length();
    }

    EditRefused expected(String what) {
        return new EditRefused(what + " is expected "
                + (isAtEnd()
                        ? "at the end."
                        : "at character " + (position() + 1) + ", in place of “" + token() + "”."));
    }

    /** Names the keyword that was probably meant, or else all that could stand here. */
    EditRefused unexpected() {
        List<String> words = Lists.map(Lists.filter(wanted(), one -> one.kind() == Wanted.Kind.WORD), Wanted::word);
        Optional<String> meant = isAtEnd() ? Optional.empty() : Words.nearest(token(), words);
        List<String> named = Lists.map(meant.map(List::of).orElse(words), word -> "“" + word + "”");
        return expected(
                named.size() == 1 ? named.get(0) : named.isEmpty() ? "The end" : "One of " + String.join(", ", named));
    }

    EditRefused fault(int position, String subject, String predicate) {
        return new EditRefused(subject + " at character " + (position + 1) + " " + predicate + ".");
    }

    private String token() {
        Matcher token = TOKEN.matcher(text).region(position(), text.length());
        return token.lookingAt() ? token.group() : "";
    }

    private void moveTo(int position) {
        at = position;
        wanted.clear();
    }

    private int afterSpace(int from) {
        int next = from;
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        return next;
    }
}
