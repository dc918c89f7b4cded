package dev.firedraft.export.report;

import dev.firedraft.review.Review;
import java.util.List;

/** How a format writes each piece of the report. All text that it is given is plain, and it escapes it. */
interface Markup {
    /** A label and an amount in dollars. */
    record Bar(String label, double usd) {}

    /** Level 1 is the title. */
    String heading(int level, String text);

    String paragraph(String text);

    String bullets(List<String> items);

    /** {@code alignment} has {@code <} or {@code >} for each column. */
    String table(String alignment, List<String> headings, List<List<String>> rows);

    /** Text that is valid JSON, so none of its lines can end a Markdown fence. */
    String json(String text);

    String bars(String title, List<Bar> bars, double longest);

    String diagram(Review review);
}
