package dev.firedraft.export.report;

import dev.firedraft.diagram.paint.Svg;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file that is made from a model. The window's File menu lists the reports, and {@code firedraft report} picks by the ending. */
public enum Exporter {
    HTML("HTML", "html", "htm"),
    MARKDOWN("Markdown", "md", "markdown"),
    /** The diagram alone. The window saves the one that it shows instead. */
    SVG("SVG", "svg");

    /** Reports on users' disks have these. If the outline changes, both lists must count. */
    private static final List<String> SECTIONS =
            List.of("Collections", "Access patterns", "Costs", "Indexes", "Who may do what", "Findings");

    private static final Pattern SVG_START = Pattern.compile(
            "<svg xmlns=\"[^\"]+\" role=\"img\" width=\"[^>]+ font-family=\"Inter, 'Segoe UI'[^\"]+\" stroke=\"none\">");

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
    private final List<String> endings;

    private final String label;

    Exporter(String label, String... endings) {
        this.label = label;
        this.endings = List.of(endings);
    }

    public String label() {
        return label;
    }

    /** With its dot. */
    public String ending() {
        return "." + endings.get(0);
    }

    public static Optional<Exporter> of(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> Lists.any(format.endings, ending -> name.endsWith("." + ending)))
                .findFirst();
    }

    public String write(Review review) {
        return switch (this) {
            case HTML -> HtmlReport.of(review);
            case MARKDOWN -> MarkdownReport.of(review);
            case SVG -> Svg.of(review.analysis(), review.findings());
        };
    }

    /**
     * Whether these lines are a report in this format, of any release. One to which somebody has added a section is
     * not, nor is a drawing that an editor has saved.
     */
    public boolean wrote(Stream<String> lines) {
        return switch (this) {
            case HTML -> hasOnlyTheSections(lines.filter(line -> line.contains("<h2")), "<h2>%s</h2>");
            case MARKDOWN -> hasOnlyTheSections(lines.filter(line -> line.startsWith("## ")), "## %s");
            case SVG -> lines.findFirst().filter(SVG_START.asMatchPredicate()).isPresent();
        };
    }

    private static boolean hasOnlyTheSections(Stream<String> headings, String form) {
        return headings.limit(SECTIONS.size() + 1L).toList().equals(Lists.map(SECTIONS, form::formatted));
    }
}
