package dev.firedraft.support;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** Markdown in which users' text stays text. */
public final class Markdown {
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*_\\[\\]<>|~#!&$]|^\\s*[-+=]|(?<=^\\d{1,9})[.)]|:(?=//)|(?<=www)\\.");

    private Markdown() {}

    /** On one line, and with no mention that would notify somebody on a pull request. */
    public static String text(String plain) {
        return MARKUP.matcher(plain.replaceAll("\\s+", " ").strip())
                .replaceAll("\\\\$0")
                .replace("@", "@\u200D");
    }

    /** {@code alignment} has {@code <} or {@code >} for each column. The cells are plain text. */
    public static String table(String alignment, List<String> headings, List<List<String>> rows) {
        return row(headings)
                + alignment
                        .chars()
                        .mapToObj(side -> side == '<' ? "---" : "--:")
                        .collect(joining("|", "|", "|\n"))
                + rows.stream().map(Markdown::row).collect(joining());
    }

    private static String row(List<String> cells) {
        return cells.stream().map(Markdown::text).collect(joining(" | ", "| ", " |\n"));
    }
}
