package dev.firedraft.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An array or object of a user's file, open for editing. What is not edited keeps its text, comments included, and what
 * is added takes the file's indentation and line endings.
 */
public final class JsonDraft {
    private static final String COMMENT = "//[^\\r\\n]*+|/\\*(?s:.*?)\\*/";
    private static final Pattern UP_TO_COMMA = Pattern.compile("((?:\\s++|" + COMMENT + ")*+),");
    private static final Pattern COMMENTS_ON_LINE = Pattern.compile("(?:[ \\t]*+(?:" + COMMENT + "))*+");
    static final Pattern STRING_OR_COMMENT = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|" + COMMENT);
    private static final Pattern FIRST_INDENT = Pattern.compile("(?m)^([ \\t]+)\"");
    private static final Pattern LEADING_SPACE = Pattern.compile("(?m)^ +");

    /** One element or member, with the space and comments that belong to it. */
    private static final class Entry {
        private String before = "";
        private String key = "";
        private String label = "";
        private String value = "";
        private @Nullable JsonDraft opened;
        private String beforeComma = "";
        private String after = "";

        String value() {
            return opened == null ? value : opened.text();
        }
    }

    private final String lineBreak;
    private final String step;
    private final String indent;
    private final List<Entry> entries = new ArrayList<>();
    private String opening = "";
    private String afterOpening = "";
    private String beforeClosing = "";
    private String closing = "";
    private boolean trailingComma;

    private JsonDraft(String text, String lineBreak, String step, String indent) {
        this.lineBreak = lineBreak;
        this.step = step;
        this.indent = indent;
        // Offsets are exact only when the parser has the whole text in one array.
        try (JsonParser parser =
                JsonFile.WITH_COMMENTS.createParser(text.replace('\uFEFF', ' ').toCharArray())) {
            split(text, parser);
        } catch (IOException e) {
            throw new IllegalArgumentException("Only text that has been read as JSON can be edited", e);
        }
    }

    /** Opens the top level of a text that {@link JsonFile} has accepted. */
    public static JsonDraft of(String text) {
        Matcher indented = FIRST_INDENT.matcher(text);
        return new JsonDraft(
                text, text.contains("\r\n") ? "\r\n" : "\n", indented.find() ? indented.group(1) : "  ", "");
    }

    public static long countComments(String text) {
        return STRING_OR_COMMENT
                .matcher(text)
                .results()
                .filter(match -> text.charAt(match.start()) == '/')
                .count();
    }

    public int size() {
        return entries.size();
    }

    /** The array or object at this index. */
    public JsonDraft open(int index) {
        Entry entry = entries.get(index);
        if (entry.opened == null) {
            entry.opened = new JsonDraft(entry.value, lineBreak, step, innerIndent());
        }
        return entry.opened;
    }

    /** The array or object under this key. */
    public JsonDraft open(String key) {
        return open(indexOf(key));
    }

    /** The array under this key, which is added if it is missing. */
    public JsonDraft openList(String key) {
        if (indexOf(key) < 0) {
            put(key, Json.array());
        }
        return open(key);
    }

    /** Replaces a member's value, or adds the member last. */
    public void put(String key, Json value) {
        Entry entry = indexOf(key) < 0 ? add(size()) : entries.get(indexOf(key));
        if (entry.label.isEmpty()) {
            entry.key = key;
            entry.label = Json.quote(key) + ": ";
        }
        entry.value = laidOut(value);
        entry.opened = null;
    }

    public void insert(int index, Json element) {
        add(index).value = laidOut(element);
    }

    /** Removes an entry together with the comments above and beside it. */
    public void remove(int index) {
        entries.remove(index);
        if (entries.isEmpty() && beforeClosing.isBlank()) {
            beforeClosing = "";
        }
    }

    /** Removes a member, if it is there, together with the comments above and beside it. */
    public void remove(String key) {
        if (indexOf(key) >= 0) {
            remove(indexOf(key));
        }
    }

    public boolean holdsText(String key) {
        return indexOf(key) >= 0 && entries.get(indexOf(key)).value().startsWith("\"");
    }

    /** Puts the only element of a member's array in the array's place. Comments around the element are lost. */
    public void unwrapList(String key) {
        Entry entry = entries.get(indexOf(key));
        entry.value = open(key).entries.get(0).value().replace("\n" + step, "\n");
        entry.opened = null;
    }

    /** Makes a member's value the only element of an array. */
    public void wrapInList(String key) {
        Entry entry = entries.get(indexOf(key));
        String start = lineBreak + innerIndent();
        entry.value = "[" + start + step + entry.value().replace("\n", "\n" + step) + start + "]";
        entry.opened = null;
    }

    public String text() {
        StringBuilder text = new StringBuilder(opening).append(afterOpening);
        String comment = afterOpening;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            text.append(following(comment, entry.before)).append(entry.label).append(entry.value());
            text.append(entry.beforeComma).append(trailingComma || i + 1 < entries.size() ? "," : "");
            text.append(entry.after);
            comment = entry.after;
        }
        return text.append(following(comment, beforeClosing)).append(closing).toString();
    }

    /** What comes after a line comment must start a new line, even when the entry that did so is gone. */
    private String following(String comment, String space) {
        boolean inComment = STRING_OR_COMMENT
                .matcher(comment)
                .results()
                .anyMatch(match -> match.group().startsWith("//"));
        return inComment && !space.matches("(?s)[ \\t]*[\\r\\n].*") ? lineBreak + space : space;
    }

    private Entry add(int index) {
        Entry added = new Entry();
        entries.add(index, added);
        String start = lineBreak + innerIndent();
        entries.stream().filter(entry -> onSameLine(entry.before)).forEach(entry -> entry.before = start);
        if (onSameLine(beforeClosing)) {
            beforeClosing = lineBreak + indent;
        }
        return added;
    }

    private static boolean onSameLine(String space) {
        return space.isBlank() && !space.contains("\n");
    }

    private String innerIndent() {
        return entries.stream()
                .filter(entry -> entry.before.contains("\n"))
                .map(entry -> entry.before.substring(entry.before.lastIndexOf('\n') + 1))
                .filter(String::isBlank)
                .findFirst()
                .orElse(indent + step);
    }

    private String laidOut(Json value) {
        return LEADING_SPACE
                .matcher(JsonLayout.expanded(value))
                .replaceAll(spaces -> step.repeat(spaces.group().length() / 2))
                .replace("\n", lineBreak + innerIndent());
    }

    private int indexOf(String key) {
        return Lists.map(entries, entry -> entry.key).indexOf(key);
    }

    private void split(String text, JsonParser parser) throws IOException {
        parser.nextToken();
        int end = tokenStart(parser) + 1;
        opening = text.substring(0, end);
        while (!parser.nextToken().isStructEnd()) {
            Entry entry = new Entry();
            int start = tokenStart(parser);
            entry.before = shareOut(text.substring(end, start));
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                entry.key = parser.currentName();
                parser.nextToken();
            }
            int valueStart = tokenStart(parser);
            parser.skipChildren().finishToken();
            end = (int) parser.currentLocation().getCharOffset();
            entry.label = text.substring(start, valueStart);
            entry.value = text.substring(valueStart, end);
            entries.add(entry);
        }
        int bracket = (int) parser.currentLocation().getCharOffset() - 1;
        trailingComma = UP_TO_COMMA.matcher(text).region(end, bracket).lookingAt();
        beforeClosing = shareOut(text.substring(end, bracket));
        closing = text.substring(bracket);
    }

    /** Gives the last entry its comma and the comments on its line, and returns the rest of the gap after it. */
    private String shareOut(String gap) {
        Matcher comma = UP_TO_COMMA.matcher(gap);
        boolean hasComma = comma.lookingAt();
        String rest = hasComma ? gap.substring(comma.end()) : gap;
        Matcher comments = COMMENTS_ON_LINE.matcher(rest);
        String beside = comments.lookingAt() ? comments.group() : "";
        if (entries.isEmpty()) {
            afterOpening = beside;
        } else {
            Entry last = entries.get(entries.size() - 1);
            last.beforeComma = hasComma ? comma.group(1) : "";
            last.after = beside;
        }
        return rest.substring(beside.length());
    }

    private static int tokenStart(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
