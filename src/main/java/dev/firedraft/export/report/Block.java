package dev.firedraft.export.report;

import java.util.List;

/** One piece of the report. All text in it is plain; each format escapes it. */
sealed interface Block {
    /** Level 1 is the title. */
    record Heading(int level, String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record Bullets(List<String> items) implements Block {}

    /** {@code alignment} has {@code <} or {@code >} for each column. */
    record Table(String alignment, List<String> headings, List<List<String>> rows) implements Block {}

    /** A label and an amount in dollars. */
    record Bar(String label, double usd) {}

    record Bars(String title, List<Bar> bars) implements Block {}

    /** The place of the diagram, which each format draws in its own way. */
    record Picture() implements Block {}
}
