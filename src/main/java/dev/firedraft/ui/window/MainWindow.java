package dev.firedraft.ui.window;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.model.Model;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.document.DiskWatch;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.document.Recovery;
import dev.firedraft.ui.document.RulesWatch;
import dev.firedraft.ui.document.Saving;
import dev.firedraft.ui.learn.Course;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.palette.Palette;
import dev.firedraft.ui.palette.PaletteViewModel;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.settings.Settings;
import dev.firedraft.ui.start.StartScreen;
import dev.firedraft.ui.theme.AppIcon;
import dev.firedraft.ui.theme.Appearance;
import dev.firedraft.ui.theme.Fonts;
import dev.firedraft.ui.workbench.OpenFile;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuBar;
import javafx.scene.image.Image;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** One window: the start screen or the open model, under the menu bar. */
public final class MainWindow {
    private static final Duration HEARTBEAT = Duration.seconds(1);

    private static final Duration FIRST_DRAWING = Duration.seconds(1);

    private final Stage stage;
    private final StackPane root = new StackPane();
    private final Workbench bench;
    private final Typing typing;
    private final Documents documents;
    private final Recovery recovery;
    private final Timeline heartbeat;
    /** Empty until they have been read. */
    private final ObjectProperty<List<Samples.Sample>> samples = new SimpleObjectProperty<>(List.of());

    private final Course course;
    private final BorderPane page = new BorderPane();
    private boolean bundledRead;

    public MainWindow(Stage stage, Settings settings, Worker disk, FileChoosers choosers, LiveEnvironment live) {
        this.stage = stage;
        Scene scene = new Scene(root);
        Session session = new Session(Model.named(""));
        Appearance appearance = new Appearance();
        // Before the first control, which would otherwise load JavaFX's own theme.
        appearance.darkProperty().set(settings.get().dark());
        appearance.install();
        scene.fillProperty().bind(appearance.background());
        OpenFile file = new OpenFile(session);
        Dialogs dialogs = new Dialogs(stage, appearance);
        bench = new Workbench(session, file, new Commands(), dialogs, choosers, appearance, settings, disk, live);
        typing = new Typing(scene);
        Saving saving = new Saving(bench);
        documents = new Documents(bench, bench.file(), saving);
        recovery = new Recovery(bench, documents);
        DiskWatch watch = new DiskWatch(bench);
        RulesWatch rulesWatch = new RulesWatch(bench);
        heartbeat = new Timeline(new KeyFrame(HEARTBEAT, event -> {
            watch.look();
            rulesWatch.look();
            recovery.keep();
        }));
        heartbeat.setCycleCount(Animation.INDEFINITE);

        Workspace workspace = new Workspace(bench);
        Lazy<Palette> palette = new Lazy<>(() -> {
            Palette made = new Palette(new PaletteViewModel(session, bench.commands(), workspace::goTo));
            root.getChildren().add(1, made);
            made.applyCss();
            return made;
        });
        new FileCommands(bench, typing, documents, samples).register(saving, watch, recovery, this::quit);
        new EditCommands(bench, session, typing, workspace).register();
        new ViewCommands(bench, workspace).register(stage, () -> palette.get().open());
        course = new Course(bench);
        new Features(bench, typing, workspace).register(documents, course);
        workspace.addTabCommands();
        MenuKey.install(scene);
        CommandControls.addOtherShortcuts(bench.commands(), scene);
        MenuBar menus = CommandControls.menuBar(bench.commands());
        if (Desktop.current() == Desktop.MAC) {
            SystemMenus.install(menus, scene);
        }
        page.setTop(menus);
        bench.file().openProperty().subscribe((before, open) -> {
            if (open) {
                fill(workspace.view());
            } else {
                showStartScreen();
            }
        });
        page.setMinSize(0, 0);
        root.getChildren().addAll(page, new Toast(session.messageProperty()));
        root.getStylesheets().add(Nodes.sheet(MainWindow.class, "window.css"));
        acceptDroppedFiles();
        followPreferences();
        stage.setScene(scene);
    }

    public Workbench bench() {
        return bench;
    }

    /** Opens the model, if one is named, and then offers any work that an earlier run left unsaved. */
    public void show(@Nullable Path model) {
        Thread uiThread = Thread.currentThread();
        Thread.UncaughtExceptionHandler earlier = uiThread.getUncaughtExceptionHandler();
        FaultDialog faults = new FaultDialog(bench, recovery);
        uiThread.setUncaughtExceptionHandler((thread, fault) -> faults.report(fault));

        bench.appearance().style(root);
        WindowFrame frame = new WindowFrame(stage, bench.settings());
        new LatestOnly<List<Image>>(stage.getIcons()::setAll).submit(AppIcon::allSizes);
        OpenFile file = bench.file();
        Observable[] parts = {
            file.openProperty(),
            file.unsavedProperty(),
            file.fileName(),
            bench.session().modelProperty()
        };
        stage.titleProperty().bind(Bindings.createStringBinding(this::title, parts));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.setOnHiding(event -> {
            heartbeat.stop();
            frame.remember();
            recovery.release();
            bench.appearance().uninstall();
            uiThread.setUncaughtExceptionHandler(earlier);
        });
        stage.show();
        heartbeat.play();
        Runnable ready = () -> {
            if (page.getCenter() == null) {
                showStartScreen();
            }
            PauseTransition drawing = new PauseTransition(FIRST_DRAWING);
            drawing.setOnFinished(event -> readBundled());
            drawing.play();
            recovery.offer(() -> {});
        };
        if (model == null) {
            ready.run();
        } else {
            documents.open(model, ready);
        }
    }

    private void showStartScreen() {
        readBundled();
        fill(new StartScreen(bench, documents, samples, course));
    }

    private void fill(Node content) {
        page.setCenter(content);
        content.requestFocus();
    }

    /** Put off until the start screen needs them or a model that was named at the start has had time to be drawn. */
    private void readBundled() {
        if (!bundledRead) {
            bundledRead = true;
            new LatestOnly<>(samples::set).submit(Samples::all);
            course.readBuiltIn();
        }
    }

    private void quit() {
        typing.finish();
        // A picture that is being saved needs the UI thread, which ends with the window.
        bench.disk().whenDone(() -> documents.close(stage::hide));
    }

    private String title() {
        if (!bench.file().openProperty().get()) {
            return "Firedraft";
        }
        return (bench.file().unsavedProperty().get() ? "• " : "") + bench.file().title() + " – Firedraft";
    }

    private void followPreferences() {
        Appearance appearance = bench.appearance();
        bench.settings().property().subscribe(preferences -> {
            appearance.darkProperty().set(preferences.dark());
            appearance.zoomProperty().set(preferences.zoom());
            appearance.makeLegible(preferences.recent().toString());
        });
        bench.settings()
                .problemProperty()
                .subscribe((before, problem) -> bench.say("The settings cannot be kept. " + problem));
        LatestOnly<String> letters = new LatestOnly<>(appearance::makeLegible);
        bench.session()
                .modelProperty()
                .subscribe(model -> letters.submit(() -> Fonts.hardLetterIn(ModelFiles.text(model))));
    }

    private void acceptDroppedFiles() {
        root.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        root.setOnDragDropped(
                event -> event.getDragboard().getFiles().stream().findFirst().ifPresent(file -> {
                    event.setDropCompleted(true);
                    typing.finish();
                    documents.open(file.toPath());
                }));
    }
}
