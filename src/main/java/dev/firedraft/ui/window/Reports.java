package dev.firedraft.ui.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.model.Model;
import dev.firedraft.export.report.ReportFormat;
import dev.firedraft.review.Review;
import dev.firedraft.ui.workbench.Workbench;
import dev.firedraft.ui.dialog.FileChoosers;

/** Saves the design report. */
final class Reports {
    private final Workbench bench;

    Reports(Workbench bench) {
        this.bench = bench;
    }

    void saveHtml() {
        save(new FileChoosers.Kind("HTML page", ".html"), ReportFormat.HTML);
    }

    void saveMarkdown() {
        save(new FileChoosers.Kind("Markdown", ".md"), ReportFormat.MARKDOWN);
    }

    private void save(FileChoosers.Kind kind, ReportFormat format) {
        Model model = bench.session().model();
        String scenario = bench.session().scenarioProperty().get();
        bench.saveDerived(
                "report", kind, () -> format.write(Review.of(model, scenario)).getBytes(UTF_8));
    }
}
