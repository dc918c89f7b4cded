package dev.firedraft.ui.start;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.learn.Course;
import dev.firedraft.ui.learn.LearnViewModel;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.theme.AppIcon;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** New, Open, Import, the recent files, the samples and the lessons. */
public final class StartScreen extends ScrollPane {
    public static final String NEW = "New Model";
    public static final String OPEN = "Open…";
    private static final int SAMPLES_IN_A_ROW = 2;

    private final Documents documents;
    private final Button first;
    private final VBox recent = Views.styled(new VBox(), "recent-files");
    private final GridPane cards = Views.styled(new GridPane(), "samples");

    public StartScreen(
            Workbench bench, Documents documents, ObservableValue<List<Samples.Sample>> samples, Course course) {
        this.documents = documents;
        getStyleClass().add("start");
        getStylesheets()
                .add(requireNonNull(StartScreen.class.getResource("start.css")).toExternalForm());
        first = Views.styled(CommandControls.button(bench.commands().named(NEW)), Styles.ACCENT);
        MenuButton imports = Menus.button(
                "Import",
                () -> Lists.map(
                        bench.commands().in(Section.IMPORT), command -> Menus.item(command.name(), command::run)));
        imports.setText("Import");
        VBox side = Views.styled(
                new VBox(
                        Views.styled(new HBox(AppIcon.view(52), Views.label("Firedraft", "product")), "brand"),
                        Views.label(
                                "Will this Firestore model work, and what will it cost? Draw the collections, list what each screen reads and writes, and see.",
                                "muted",
                                "wrap"),
                        Views.styled(
                                new HBox(
                                        first,
                                        CommandControls.button(bench.commands().named(OPEN)),
                                        imports),
                                "actions"),
                        Views.label("RECENT", "section-name"),
                        recent),
                "side");
        for (int column = 0; column < SAMPLES_IN_A_ROW; column++) {
            ColumnConstraints share = new ColumnConstraints();
            share.setPercentWidth(100.0 / SAMPLES_IN_A_ROW);
            cards.getColumnConstraints().add(share);
        }
        VBox gallery = Views.grow(Views.styled(
                new VBox(
                        Views.label("SAMPLES", "section-name"),
                        cards,
                        Views.label("LEARN", "section-name"),
                        lessons(bench, course)),
                "gallery"));
        HBox page = Views.styled(new HBox(side, gallery), "start-page");
        page.setMaxHeight(USE_PREF_SIZE);
        setContent(new StackPane(page));
        setFitToWidth(true);
        setFitToHeight(true);
        bench.settings().property().map(Preferences::recent).subscribe(this::showRecent);
        samples.subscribe(this::showSamples);
    }

    /** The folder of a file, with {@code ~} for the user's home. */
    public static String folderOf(Path file) {
        Path folder = requireNonNullElse(file.getParent(), file);
        Path home = Path.of(System.getProperty("user.home"));
        return (folder.startsWith(home) ? Path.of("~").resolve(home.relativize(folder)) : folder).toString();
    }

    @Override
    public void requestFocus() {
        applyCss();
        first.requestFocus();
    }

    private static Tile lessons(Workbench bench, Course course) {
        Label progress = Views.label("", "chip");
        progress.textProperty().bind(course.progress());
        progress.visibleProperty().bind(course.ready());
        return new Tile(
                "sample",
                LearnViewModel.CONTINUE,
                bench.commands().named(LearnViewModel.CONTINUE)::run,
                new HBox(Views.label("Take the lessons", "sample-title"), Views.gap(), progress),
                Views.label(
                        "Mend a flawed model until its goals tick: from pages before tables to feeds, shards and rules.",
                        "muted",
                        "wrap"));
    }

    private void showRecent(List<Path> files) {
        recent.getChildren().setAll(Lists.map(files, file -> {
            Label folder = Views.label(folderOf(file), "muted", "folder");
            folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            return new Tile(
                    "recent-file",
                    "Open " + file,
                    () -> documents.open(file),
                    Views.label(String.valueOf(file.getFileName()), "file-name"),
                    folder);
        }));
        if (files.isEmpty()) {
            recent.getChildren()
                    .add(Views.label(
                            "The models that you open or save will be listed here.", "muted", "wrap", "no-files"));
        }
    }

    private void showSamples(List<Samples.Sample> samples) {
        cards.getChildren().clear();
        for (int i = 0; i < samples.size(); i++) {
            Samples.Sample sample = samples.get(i);
            Model model = sample.model();
            Region gap = new Region();
            VBox.setVgrow(gap, Priority.ALWAYS);
            cards.add(
                    new Tile(
                            "sample",
                            "Open the sample " + sample.title(),
                            () -> documents.openUntitled(model),
                            Views.label(sample.title(), "sample-title"),
                            Views.label(sample.description().replaceFirst("(?s)(?<=\\.) .*", ""), "muted", "wrap"),
                            gap,
                            Views.styled(
                                    new HBox(
                                            Views.label(
                                                    Figures.count(
                                                            model.collections().size(), "collection"),
                                                    "chip"),
                                            Views.label(
                                                    Figures.count(
                                                            model.patterns().size(), "pattern"),
                                                    "chip")),
                                    "sample-counts")),
                    i % SAMPLES_IN_A_ROW,
                    i / SAMPLES_IN_A_ROW);
        }
    }
}
