package dev.firedraft.ui.imports.sql;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.sql.SideBySide;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.compare.ComparisonView;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.imports.ImportResult;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;

/** Three steps: the files, the relationships, and the design beside the table-for-table copy. */
public record SqlWizard(Workbench bench, ImportResult result, SqlImportViewModel wizard) {
    public static final String COMMAND = "Import SQL…";
    private static final FileChoosers.Kind SQL = new FileChoosers.Kind("SQL", ".sql");
    private static final List<String> ENCODINGS = List.of(
            "UTF-8", "latin1", "windows-1252", "windows-1250", "windows-1251", "EUC-KR", "GBK", "Big5", "Shift_JIS");
    private static final int PROBLEMS_SHOWN = 3;
    private static final int LINES_SHOWN = 200;

    public static void start(Workbench bench, ImportResult result) {
        new SqlWizard(bench, result, new SqlImportViewModel()).askFiles();
    }

    private void askFiles() {
        Modal modal = bench.modal("Import SQL, 1 of 3: the files")
                .addRemark(
                        "Designs a model from a dump of MySQL, PostgreSQL, SQL Server, Oracle or SQLite. Its rows are only measured: none goes into the model.");
        file(modal, "Dump", wizard.dump);
        file(modal, "Rows, if they are in a second file", wizard.rows);
        Supplier<List<MenuItem>> common =
                () -> Lists.map(ENCODINGS, name -> Menus.item(name, () -> wizard.encoding.set(name)));
        modal.addField("Encoding", wizard.encoding, Nodes.menuButton("Common", "Common encodings", common));
        file(modal, "The application's statements, if you have them", wizard.queries);
        ProgressBar bar = Nodes.progressBar("Reading");
        bar.visibleProperty().bind(wizard.reading.runningProperty());
        modal.addRemark("Statements make the best design. Put a name and a rate before each:");
        String example = "-- Open an order, 5000 a day\nSELECT * FROM orders WHERE id = ?;";
        modal.add(label(example, "code", "notice", "tone-accent", "wrap"), Notice.list(wizard.failure), bar);

        modal.choice("Cancel", Question.Role.CANCEL, wizard.reading::abandon);
        Runnable next = () -> wizard.read(() -> {
            modal.close();
            Platform.runLater(this::askRelationships);
        });
        BooleanBinding noDump =
                Bindings.createBooleanBinding(() -> wizard.dump.get().isBlank(), wizard.dump);
        modal.button("Next", Question.Role.PRIMARY, next)
                .disableProperty()
                .bind(noDump.or(wizard.reading.runningProperty()));
        modal.show();
        wizard.failure.subscribe((before, now) -> modal.fit());
    }

    private void file(Modal modal, String label, StringProperty name) {
        Button choose = new Button("Choose…");
        choose.setAccessibleText("Choose: " + label);
        choose.setOnAction(event -> bench.chooseFile(label, SQL).ifPresent(path -> name.set(path.toString())));
        modal.addField(label, name, choose);
    }

    private void askRelationships() {
        SqlImportViewModel.Outcome outcome = wizard.outcome.get();
        List<Problem> problems = outcome.source().problems();
        bench.appearance().makeLegible(outcome.design().tables().toString());
        int tables = outcome.design().tables().size();
        int keys = outcome.design().relationships().size();
        String next = keys == 0
                ? ", so each table becomes a root collection."
                : ". The answers are proposed from keys, rows and statements. Change those that you know better.";
        Modal modal = bench.modal("Import SQL, 2 of 3: the relationships").wide();
        modal.addRemark(Figures.count(tables, "table") + " and " + Figures.count(keys, "foreign key") + next);
        if (!problems.isEmpty()) {
            modal.add(Notice.warning(lines(Lists.map(problems, Problem::sentence), PROBLEMS_SHOWN, "the next step"))
                    .box());
        }
        if (keys > 0) {
            modal.add(new RelationshipsView(wizard));
        }
        modal.choice("Back", Question.Role.OTHER, this::askFiles);
        modal.button("Take All Proposals", Question.Role.OTHER, wizard::reset)
                .disableProperty()
                .bind(wizard.outcome.map(shown -> shown.choices().equals(Choices.NONE)));
        modal.confirmation("Next", this::showResult).disableProperty().bind(wizard.stale);
        modal.show();
    }

    private void showResult() {
        SqlImportViewModel.Outcome outcome = wizard.outcome.get();
        Imported imported = outcome.design().imported();
        SideBySide sides = outcome.sides();
        List<String> tables = Lists.map(outcome.design().tables(), table -> table.table() + "  →  " + table.where());
        String notes = lines(imported.notes(), LINES_SHOWN, "firedraft import sql");
        Modal modal = bench.modal("Import SQL, 3 of 3: the design").wide();
        modal.add(
                new ComparisonView(sides.headline(), sides.sections(), SideBySide.PLAIN, SideBySide.DESIGNED),
                label("TABLES", "section-name"),
                label(lines(tables, LINES_SHOWN, "firedraft import sql"), "wrap"),
                label("NOTES", "section-name"),
                Views.bullets(notes.lines().toList()));
        modal.choice("Back", Question.Role.OTHER, this::askRelationships);
        if (!bench.model().collections().isEmpty()) {
            Imported structure = new Imported(
                    imported.model(), List.of("Merging adds collections and fields, and no access patterns."));
            Runnable merge = () -> result.show(imported.model().name(), structure, Drift::ofDatabase);
            modal.choice("Merge into the Open Model…", Question.Role.OTHER, merge);
        }
        modal.confirmation("Open as a New Model", () -> result.open(imported.model()));
        modal.show();
    }

    private static String lines(List<String> all, int most, String whole) {
        int more = all.size() - most;
        return String.join("\n", Lists.take(all, most))
                + (more > 0 ? "\nAnd " + Figures.number(more) + " more, which " + whole + " lists." : "");
    }
}
