package dev.firedraft.ui.imports;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diff.Comparison;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.compare.ComparisonView;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.workbench.Workbench;
import java.util.Optional;
import java.util.function.BiFunction;

/** The last step of every import: what was found, how it differs from the open model, and where it goes. */
public record ImportResult(Workbench bench, Documents documents) {
    private record Difference(Model design, Drift drift, Comparison comparison) {}

    /** Opens the model as unsaved work, with no dialog of its own. */
    public void open(Model imported) {
        documents.openUnsaved(imported);
    }

    /**
     * Shows what was found, and the difference first where a design is open.
     *
     * @param source such as a folder's name
     * @param against sets what was found, its second argument, against the open design
     */
    public void show(String source, Imported imported, BiFunction<Model, Imported, Drift> against) {
        Model design = bench.model();
        if (design.collections().isEmpty()) {
            show(source, imported, Optional.empty());
            return;
        }
        String scenario = bench.session().scenarioProperty().get();
        LatestOnly<Difference> comparing = new LatestOnly<>(found -> show(source, imported, Optional.of(found)));
        comparing.submit(() -> {
            Drift drift = against.apply(design, imported);
            Analysis merged = Analysis.of(drift.merged(), scenario);
            return new Difference(design, drift, Comparison.of(Analysis.of(design, scenario), merged));
        });
    }

    private void show(String source, Imported imported, Optional<Difference> difference) {
        Model found = imported.model();
        Modal modal = bench.modal("Found " + Figures.count(found.collections().size(), "collection") + " in " + source)
                .wide();
        difference.ifPresent(shown -> {
            modal.add(
                    Views.label("WHAT MERGING WOULD CHANGE IN " + bench.file().title(), "section-name"),
                    new ComparisonView(shown.comparison()));
            if (!shown.drift().onlyInDesign().isEmpty()) {
                String missing = String.join(", ", shown.drift().onlyInDesign());
                modal.add(Notice.warning("In the design and not found, which merging keeps: " + missing + ".")
                        .box());
            }
        });
        if (!imported.notes().isEmpty()) {
            modal.add(Views.label("NOTES", "section-name"), Views.bullets(imported.notes()));
        }
        modal.dismissal("Cancel");
        Question.Role role = difference.isPresent() ? Question.Role.OTHER : Question.Role.PRIMARY;
        modal.choice("Open as a New Model", role, () -> open(found));
        difference.ifPresent(shown -> {
            Model merged = shown.drift().merged();
            modal.choice(
                            "Merge",
                            Question.Role.PRIMARY,
                            () -> bench.session().replace("Import", shown.design(), merged))
                    .setDisable(merged.equals(shown.design()));
        });
        modal.show();
    }
}
