package dev.firedraft.ui.window;
import dev.firedraft.review.Review;
import java.util.EnumSet;
import dev.firedraft.model.Model;
import dev.firedraft.export.report.Exporter;
import dev.firedraft.ui.dialog.FileChoosers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.compare.ComparePane;
import dev.firedraft.ui.compare.CompareViewModel;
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
import dev.firedraft.ui.rules.RulesPane;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.settings.SettingsDialog;
import dev.firedraft.ui.ship.DeployDialog;
import dev.firedraft.ui.ship.ExportDialog;
import dev.firedraft.ui.ship.LiveDialog;
import dev.firedraft.ui.verify.VerifyPane;
import dev.firedraft.ui.verify.VerifyViewModel;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;

/** What plugs into the window: its tabs, and the commands that belong to one part of the product. */
final class Features {
    private Features() {}

    static void register(Workbench bench, Typing typing, Workspace workspace, Documents documents, Course course) {
        Session session = bench.session();
        Tabs centre = workspace.centre();
        centre.add(Workspace.DIAGRAM, workspace::diagram);
        RefactorMenu moves = new RefactorMenu(bench);
        Command refactor = bench.add(Section.DESIGN, "Refactor…", typing.after(moves::offerForSelection))
                .keys("Shortcut+Shift+R")
                .when(session.selectionProperty()
                        .map(selection -> selection.place().isPresent()))
                .about(selection -> selection.place().isPresent());
        centre.add("Access patterns", () -> new PatternsPane(session, List.of(refactor)));
        centre.add(Workspace.ESTIMATES, () -> new EstimatesPane(session));
        centre.add("Rules", () -> new RulesPane(session));
        centre.add("Indexes", () -> new IndexesPane(session));
        CompareViewModel compare = new CompareViewModel(bench);
        centre.add(Workspace.COMPARE, () -> new ComparePane(compare));
        bench.add(Section.DESIGN, "Pin for Comparison", typing.after(compare::pin));

        LearnViewModel learn =
                new LearnViewModel(bench, documents, course, compare, () -> centre.focus(Workspace.COMPARE));
        learn.register(typing::after);
        Lazy<LearnPane> lessonPane = new Lazy<>(() -> new LearnPane(learn));
        learn.current()
                .subscribe((before, lesson) -> workspace.showLesson(lesson.isPresent() ? lessonPane.get() : null));
        workspace
                .bottom()
                .add(
                        Workspace.FINDINGS,
                        () -> new FindingsPane(
                                new FindingsViewModel(session, workspace.otherScenarios(), workspace::goTo),
                                bench.dialogs()));

        addVerify(bench, typing, centre);
        bench.add(Section.SHIP, "Export Rules and Indexes…", typing.after(new ExportDialog(bench)::start))
                .keys("Shortcut+E")
                .onToolbar(Command.Spot.SHIP, "Export", null);
        bench.add(Section.SHIP, "Deploy…", typing.after(() -> DeployDialog.start(bench)))
                .keys("Shortcut+Shift+D")
                .onToolbar(Command.Spot.MAIN, "Deploy…", null);

        LiveDialog live = new LiveDialog(bench);
        bench.add(Section.SHIP, LiveDialog.DEPLOY, typing.after(live::deploy));
        bench.add(Section.SHIP, "Restore Live Rules…", typing.after(live::restore));

        addImports(bench, typing, documents);

        addExports(bench, typing, workspace);

        Commands commands = bench.commands();
        commands.add(
                        Section.SETTINGS,
                        new Command(
                                "Settings…",
                                () -> SettingsDialog.show(bench.dialogs(), bench.choosers(), bench.settings())))
                .keys("Shortcut+Comma");
        commands.add(
                        Section.HELP,
                        new Command("Keyboard Shortcuts", () -> Help.showShortcuts(bench.dialogs(), commands)))
                .keys("F1");
        commands.add(Section.HELP, new Command("About Firedraft", () -> Help.showAbout(bench.dialogs())));
    }

    private static void addImports(Workbench bench, Typing typing, Documents documents) {
        bench.commands()
                .add(
                        Section.IMPORT,
                        new Command(
                                SqlWizard.COMMAND,
                                typing.after(() -> SqlWizard.start(bench, new ImportResult(bench, documents)))));
        RepoImportFlow repo = new RepoImportFlow(bench, new ImportResult(bench, documents));
        bench.commands().add(Section.IMPORT, new Command("Import from a Firebase Folder…", typing.after(repo::start)));
        DatabaseImportDialog database = new DatabaseImportDialog(bench, new ImportResult(bench, documents));
        bench.commands()
                .add(Section.IMPORT, new Command("Import from an Emulator…", typing.after(database::fromEmulator)));
        bench.commands()
                .add(
                        Section.IMPORT,
                        new Command("Import from a Live Database…", typing.after(database::fromLiveDatabase)));
    }

    private static void addVerify(Workbench bench, Typing typing, Tabs centre) {
        EmulatorLocator locator = EmulatorLocator.ofThisMachine();
        VerifyViewModel verify = new VerifyViewModel(bench, locator, new EmulatorDownload(locator));
        centre.add("Verify", () -> new VerifyPane(verify));
        bench.add(Section.SHIP, "Verify on the Emulator", typing.after(() -> {
                    centre.focus("Verify");
                    verify.start();
                }))
                .keys("Shortcut+R")
                .onToolbar(Command.Spot.SHIP, "Verify", null);
    }

    private static void addExports(Workbench bench, Typing typing, Workspace workspace) {
        bench.add(
                Section.PICTURES,
                "Save Diagram as PNG…",
                typing.after(() -> bench.saveDerived(
                        "diagram",
                        new FileChoosers.Kind("PNG image", ".png"),
                        workspace.diagram().still()::png)));
        bench.add(
                Section.PICTURES,
                "Save Diagram as SVG…",
                typing.after(() -> bench.saveDerived(
                        "diagram",
                        new FileChoosers.Kind("SVG image", ".svg"),
                        workspace.diagram().still()::svg)));
        for (Exporter exporter : EnumSet.complementOf(EnumSet.of(Exporter.SVG))) {
            bench.add(Section.PICTURES, "Save Report as " + exporter.label() + "…", typing.after(() -> {
                Model model = bench.session().model();
                String scenario = bench.session().scenarioProperty().get();
                bench.saveDerived(
                        "report",
                        new FileChoosers.Kind(exporter.label(), exporter.ending()),
                        () -> exporter.write(Review.of(model, scenario)).getBytes(UTF_8));
            }));
        }
    }
}
