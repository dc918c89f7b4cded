package dev.firedraft.ui.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.code.Target;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.export.report.Exporter;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.ui.access.AccessPane;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.compare.ComparePane;
import dev.firedraft.ui.compare.CompareViewModel;
import dev.firedraft.ui.data.DataPane;
import dev.firedraft.ui.diagram.view.Still;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.estimates.EstimatesPane;
import dev.firedraft.ui.findings.FindingsPane;
import dev.firedraft.ui.findings.FindingsViewModel;
import dev.firedraft.ui.fixes.RefactorMenu;
import dev.firedraft.ui.help.Help;
import dev.firedraft.ui.imports.DatabaseImportDialog;
import dev.firedraft.ui.imports.ImportResult;
import dev.firedraft.ui.imports.RepoImportFlow;
import dev.firedraft.ui.imports.sql.SqlWizard;
import dev.firedraft.ui.indexes.IndexesPane;
import dev.firedraft.ui.learn.Course;
import dev.firedraft.ui.learn.LearnPane;
import dev.firedraft.ui.learn.LearnViewModel;
import dev.firedraft.ui.patterns.PatternsPane;
import dev.firedraft.ui.record.RecordPane;
import dev.firedraft.ui.record.RecordViewModel;
import dev.firedraft.ui.rules.RulesPane;
import dev.firedraft.ui.run.RunPane;
import dev.firedraft.ui.sandbox.SandboxState;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.SettingsDialog;
import dev.firedraft.ui.ship.DeployDialog;
import dev.firedraft.ui.ship.ExportDialog;
import dev.firedraft.ui.ship.LiveDialog;
import dev.firedraft.ui.snippets.CodePane;
import dev.firedraft.ui.verify.VerifyPane;
import dev.firedraft.ui.verify.VerifyViewModel;
import dev.firedraft.ui.workbench.Workbench;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;

/** What plugs into the window: its tabs, and the commands that belong to one part of the product. */
record Features(Workbench bench, Typing typing, Workspace workspace) {
    void register(Documents documents, Course course) {
        Session session = bench.session();
        Tabs centre = workspace.centre;
        centre.add(Workspace.DIAGRAM, workspace::diagram);
        Command refactor = add(Section.DESIGN, "Refactor…", new RefactorMenu(bench)::offerForSelection)
                .keys("Shortcut+Shift+R")
                .when(session.selectionProperty()
                        .map(selection -> selection.place().isPresent()))
                .about(selection -> selection.place().isPresent());
        centre.add(Workspace.PATTERNS, () -> new PatternsPane(session, List.of(refactor)));
        centre.add(Workspace.CODE, () -> new CodePane(session));
        centre.add(Workspace.ESTIMATES, () -> new EstimatesPane(session));
        Lazy<RulesPane> rules = new Lazy<>(() -> new RulesPane(session));
        centre.add(Workspace.RULES, rules::get);
        centre.add(Workspace.INDEXES, () -> new IndexesPane(session));

        CompareViewModel compare = new CompareViewModel(bench);
        centre.add(Workspace.COMPARE, () -> new ComparePane(compare));
        add(Section.DESIGN, "Pin for Comparison", compare::pin);

        LearnViewModel learn =
                new LearnViewModel(bench, documents, course, compare, () -> centre.focus(Workspace.COMPARE));
        learn.register(typing::after);
        Lazy<LearnPane> lessonPane = new Lazy<>(() -> new LearnPane(learn));
        learn.current()
                .subscribe((before, lesson) -> workspace.showLesson(lesson.isPresent() ? lessonPane.get() : null));

        FindingsViewModel findings = new FindingsViewModel(session, workspace.otherScenarios, finding -> {
            workspace.goTo(Selection.of(finding.place()));
            if (finding.line() > 0) {
                centre.focus(Workspace.RULES);
                rules.get().showLine(finding.line());
            }
        });
        workspace.bottom.add(Workspace.FINDINGS, () -> new FindingsPane(findings, bench.dialogs()));

        addSandbox();
        addShipping();
        addImports(new ImportResult(bench, documents));
        addExports();

        Commands commands = bench.commands();
        Dialogs dialogs = bench.dialogs();
        commands.add(
                        Section.SETTINGS,
                        "Settings…",
                        () -> SettingsDialog.show(dialogs, bench.choosers(), bench.settings()))
                .keys("Shortcut+Comma");
        commands.add(Section.HELP, "Keyboard Shortcuts", () -> Help.showShortcuts(dialogs, commands))
                .keys("F1");
        commands.add(Section.HELP, "About Firedraft", () -> Help.showAbout(dialogs));
    }

    private void addSandbox() {
        SandboxState state = new SandboxState(bench.session(), () -> workspace.showTab("Data"));
        workspace.centre.add("Data", () -> new DataPane(state));
        workspace.centre.add("Run", () -> new RunPane(state));
        workspace.centre.add("Access", () -> new AccessPane(state));
    }

    private void addShipping() {
        EmulatorLocator locator = EmulatorLocator.ofThisMachine();
        VerifyViewModel verify = new VerifyViewModel(bench, locator, new EmulatorDownload(locator));
        workspace.bottom.add(Workspace.VERIFY, () -> new VerifyPane(verify));
        Runnable showAndVerify = () -> {
            workspace.showTab(Workspace.VERIFY);
            verify.start();
        };
        add(Section.VERIFY, "Verify on the Emulator", showAndVerify)
                .keys("Shortcut+R")
                .onToolbar(Command.Spot.SHIP, "Verify", null);
        ExportDialog export = new ExportDialog(bench);
        add(Section.EXPORT, "Export Rules and Indexes…", export::rulesAndIndexes)
                .keys("Shortcut+E")
                .onToolbar(Command.Spot.SHIP, "Export", null);
        for (Target target : Target.values()) {
            add(Section.EXPORT, "Export for " + target.label() + "…", () -> export.code(target))
                    .onToolbar(Command.Spot.SHIP, "Export", null);
        }
        add(Section.DEPLOY, "Deploy…", () -> DeployDialog.start(bench))
                .keys("Shortcut+Shift+D")
                .onToolbar(Command.Spot.MAIN, "Deploy…", null);
        LiveDialog live = new LiveDialog(bench);
        add(Section.DEPLOY, LiveDialog.DEPLOY, live::deploy);
        add(Section.DEPLOY, "Restore Live Rules…", live::restore);
    }

    private void addImports(ImportResult result) {
        Commands commands = bench.commands();
        RepoImportFlow repo = new RepoImportFlow(bench, result);
        DatabaseImportDialog database = new DatabaseImportDialog(bench, result);
        RecordViewModel record = new RecordViewModel(bench, EmulatorLocator.ofThisMachine(), result);
        workspace.bottom.add(Workspace.RECORD, () -> new RecordPane(record));
        commands.add(Section.IMPORT, SqlWizard.COMMAND, typing.after(() -> SqlWizard.start(bench, result)));
        commands.add(Section.IMPORT, "Import from a Firebase Folder…", typing.after(repo::start));
        commands.add(Section.IMPORT, "Import from an Emulator…", typing.after(database::fromEmulator));
        commands.add(Section.IMPORT, "Import from a Live Database…", typing.after(database::fromLiveDatabase));
        add(Section.VERIFY, "Record a Running App", () -> workspace.showTab(Workspace.RECORD));
    }

    private void addExports() {
        addPicture("PNG", ".png", still -> still::png);
        addPicture("SVG", ".svg", still -> still::svg);
        for (Exporter exporter : EnumSet.complementOf(EnumSet.of(Exporter.SVG))) {
            FileChoosers.Kind kind = new FileChoosers.Kind(exporter.label(), exporter.ending());
            add(Section.PICTURES, "Save Report as " + exporter.label() + "…", () -> {
                Model model = bench.model();
                String scenario = bench.session().scenarioProperty().get();
                bench.saveDerived(
                        "report",
                        kind,
                        () -> exporter.write(Review.of(model, scenario)).getBytes(UTF_8));
            });
        }
    }

    private void addPicture(String format, String ending, Function<Still, Worker.Job<byte[]>> content) {
        FileChoosers.Kind kind = new FileChoosers.Kind(format + " image", ending);
        Runnable save = () -> bench.saveDerived(
                "diagram", kind, content.apply(workspace.diagram().still()));
        add(Section.PICTURES, "Save Diagram as " + format + "…", save);
    }

    private Command add(Section section, String name, Runnable action) {
        return bench.add(section, name, typing.after(action));
    }
}
