package dev.firedraft.support;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of plain text for a terminal. */
public final class TextTable {
    /** Scripts whose characters take two cells. */
    private static final Pattern WIDE =
            Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\p{IsHiragana}\\p{IsKatakana}ー\\u3000-\\u303F\\uFF01-\\uFF60]");

    private final String alignment;
    private final List<List<String>> rows = new ArrayList<>();

    /** {@code alignment} has {@code <} or {@code >} for each column. */
    public TextTable(String alignment, String... headings) {
        this.alignment = alignment;
        add(headings);
    }

    public void add(String... cells) {
        rows.add(Stream.of(cells).map(cell -> cell.replaceAll("\\s", " ")).toList());
    }

    /** Empty when it has only its headings. */
    public String text() {
        int[] widths = new int[alignment.length()];
        rows.forEach(row ->
                IntStream.range(0, row.size()).forEach(i -> widths[i] = Math.max(widths[i], width(row.get(i)))));
        return rows.size() == 1
                ? ""
                : rows.stream()
                        .map(row -> IntStream.range(0, row.size())
                                        .mapToObj(i -> {
                                            String padding = " ".repeat(widths[i] - width(row.get(i)));
                                            return alignment.charAt(i) == '<'
                                                    ? row.get(i) + padding
                                                    : padding + row.get(i);
                                        })
                                        .collect(joining("  "))
                                        .stripTrailing()
                                + "\n")
                        .collect(joining());
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) WIDE.matcher(text).results().count();
    }
}
