package dev.firedraft.ui.imports.sql;

import static java.util.stream.Collectors.joining;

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
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;

/** Three steps: the files, the relationships, and the design beside the table-for-table copy. */
public final class SqlWizard {
    public static final String COMMAND = "Import SQL…";
    private static final FileChoosers.Kind SQL = new FileChoosers.Kind("SQL", ".sql");
    private static final List<String> ENCODINGS = List.of(
            "UTF-8", "latin1", "windows-1252", "windows-1250", "windows-1251", "EUC-KR", "GBK", "Big5", "Shift_JIS");
    private static final int PROBLEMS_SHOWN = 3;
    private static final int LINES_SHOWN = 200;
    private final Workbench bench;
    private final ImportResult result;
    private final SqlImportViewModel wizard = new SqlImportViewModel();

    private SqlWizard(Workbench bench, ImportResult result) {
        this.bench = bench;
        this.result = result;
    }

    public static void start(Workbench bench, ImportResult result) {
        new SqlWizard(bench, result).askFiles();
    }

    private void askFiles() {
        Modal modal = bench.dialogs()
                .modal("Import SQL, 1 of 3: the files")
                .add(Views.label(
                        "Designs a model from a dump of MySQL, PostgreSQL, SQL Server, Oracle or SQLite. Its rows are only measured: none goes into the model.",
                        "muted",
                        "wrap"));
        file(modal, "Dump", wizard.dump);
        file(modal, "Rows, if they are in a second file", wizard.rows);
        encoding(modal);
        file(modal, "The application's statements, if you have them", wizard.queries);
        ProgressBar bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setAccessibleText("Reading");
        bar.visibleProperty().bind(wizard.reading);
        modal.add(
                Views.label("Statements make the best design. Put a name and a rate before each:", "muted", "wrap"),
                Views.label(
                        "-- Open an order, 5000 a day\nSELECT * FROM orders WHERE id = ?;",
                        "code",
                        "notice",
                        "tone-accent",
                        "wrap"),
                Notice.list(wizard.failure),
                bar);
        modal.choice(new Question.Choice("Cancel", Question.Role.CANCEL, wizard::cancel));
        modal.button(
                        "Next",
                        Question.Role.PRIMARY,
                        () -> wizard.read(() -> {
                            modal.close();
                            Platform.runLater(this::askRelationships);
                        }))
                .disableProperty()
                .bind(wizard.reading.or(
                        Bindings.createBooleanBinding(() -> wizard.dump.get().isBlank(), wizard.dump)));
        modal.show();
        wizard.failure.subscribe((before, now) -> modal.fit());
    }

    private void file(Modal modal, String label, StringProperty name) {
        Button choose = new Button("Choose…");
        choose.setAccessibleText("Choose: " + label);
        choose.setOnAction(event ->
                bench.choosers().open(label, SQL, bench.nearbyFolder()).ifPresent(path -> name.set(path.toString())));
        modal.addField(label, name, choose);
    }

    private void encoding(Modal modal) {
        MenuButton common = Menus.button(
                "Common encodings",
                () -> Lists.map(ENCODINGS, name -> Menus.item(name, () -> wizard.encoding.set(name))));
        common.setText("Common");
        modal.addField("Encoding", wizard.encoding, common);
    }

    private void askRelationships() {
        SqlImportViewModel.Outcome outcome = wizard.outcome.get();
        List<Problem> problems = outcome.source().problems();
        bench.appearance().makeLegible(outcome.design().tables().toString());
        Modal modal = bench.dialogs()
                .modal("Import SQL, 2 of 3: the relationships")
                .wide()
                .add(Views.label(
                        Figures.count(outcome.design().tables().size(), "table") + " and "
                                + Figures.count(outcome.design().relationships().size(), "foreign key")
                                + (outcome.design().relationships().isEmpty()
                                        ? ", so each table becomes a root collection."
                                        : ". The answers are proposed from keys, rows and statements. Change those that you know better."),
                        "muted",
                        "wrap"));
        if (!problems.isEmpty()) {
            modal.add(new Notice(
                            Notice.Tone.WARNING,
                            lines(Lists.map(problems, Problem::sentence), PROBLEMS_SHOWN, "the next step"))
                    .box());
        }
        if (!outcome.design().relationships().isEmpty()) {
            modal.add(new RelationshipsView(wizard));
        }
        modal.choice(new Question.Choice("Back", Question.Role.OTHER, this::askFiles));
        modal.button("Take All Proposals", Question.Role.OTHER, wizard::reset)
                .disableProperty()
                .bind(wizard.outcome.map(shown -> shown.choices().equals(Choices.NONE)));
        modal.dismissal("Cancel");
        modal.choice(new Question.Choice("Next", Question.Role.PRIMARY, this::showResult))
                .disableProperty()
                .bind(wizard.stale);
        modal.show();
    }

    private void showResult() {
        SqlImportViewModel.Outcome outcome = wizard.outcome.get();
        Imported imported = outcome.design().imported();
        Modal modal = bench.dialogs()
                .modal("Import SQL, 3 of 3: the design")
                .wide()
                .add(
                        new ComparisonView(
                                outcome.sides().headline(),
                                outcome.sides().sections(),
                                SideBySide.PLAIN,
                                SideBySide.DESIGNED),
                        Views.label("TABLES", "section-name"),
                        Views.label(
                                lines(
                                        Lists.map(
                                                outcome.design().tables(),
                                                table -> table.table() + "  →  " + table.where()),
                                        LINES_SHOWN,
                                        "firedraft import sql"),
                                "wrap"),
                        Views.label("NOTES", "section-name"),
                        Views.bullets(lines(imported.notes(), LINES_SHOWN, "firedraft import sql")
                                .lines()
                                .toList()));
        modal.choice(new Question.Choice("Back", Question.Role.OTHER, this::askRelationships));
        if (!bench.session().model().collections().isEmpty()) {
            modal.choice(new Question.Choice(
                    "Merge into the Open Model…",
                    Question.Role.OTHER,
                    () -> result.show(
                            imported.model().name(),
                            new Imported(
                                    imported.model(),
                                    List.of("Merging adds collections and fields, and no access patterns.")),
                            Drift::ofDatabase)));
        }
        modal.dismissal("Cancel");
        modal.choice(
                new Question.Choice("Open as a New Model", Question.Role.PRIMARY, () -> result.open(imported.model())));
        modal.show();
    }

    private static String lines(List<String> all, int most, String whole) {
        return all.stream().limit(most).collect(joining("\n"))
                + (all.size() > most
                        ? "\nAnd " + Figures.number((double) all.size() - most) + " more, which " + whole + " lists."
                        : "");
    }
}
