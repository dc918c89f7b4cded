package dev.firedraft.ui.start;

import static dev.firedraft.ui.form.Views.label;
import static dev.firedraft.ui.form.Views.styled;
import static dev.firedraft.ui.nodes.Nodes.hbox;
import static dev.firedraft.ui.nodes.Nodes.remark;
import static dev.firedraft.ui.nodes.Nodes.vbox;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.learn.Course;
import dev.firedraft.ui.learn.LearnViewModel;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.theme.AppIcon;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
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
    private final VBox recent = vbox("recent-files");
    private final GridPane cards = styled(new GridPane(), "samples");

    public StartScreen(
            Workbench bench, Documents documents, ObservableValue<List<Samples.Sample>> samples, Course course) {
        this.documents = documents;
        Nodes.style(this, "start", "start.css");
        first = styled(CommandControls.button(bench.commands().named(NEW)), Styles.ACCENT);
        Commands commands = bench.commands();
        Node imports = Nodes.menuButton(
                "Import",
                "Import",
                () -> Lists.map(commands.in(Section.IMPORT), each -> Menus.item(each.name(), each::run)));
        VBox side = vbox(
                "side",
                hbox("brand", AppIcon.view(52), label("Firedraft", "product")),
                remark(
                        "Will this Firestore model work, and what will it cost? Draw the collections, list what each screen reads and writes, and see."),
                hbox("actions", first, CommandControls.button(commands.named(OPEN)), imports),
                label("RECENT", "section-name"),
                recent);

        for (int column = 0; column < SAMPLES_IN_A_ROW; column++) {
            Nodes.addColumn(cards, 100.0 / SAMPLES_IN_A_ROW);
        }
        VBox gallery = Views.grow(vbox("gallery", label("SAMPLES", "section-name"), cards));
        gallery.getChildren().addAll(label("LEARN", "section-name"), lessons(bench, course));
        HBox page = hbox("start-page", side, gallery);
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
        Label progress = label("", "chip");
        progress.textProperty().bind(course.progress());
        progress.visibleProperty().bind(course.ready());
        return new Tile(
                "sample",
                LearnViewModel.CONTINUE,
                bench.commands().named(LearnViewModel.CONTINUE)::run,
                new HBox(label("Take the lessons", "sample-title"), Views.gap(), progress),
                remark(
                        "Mend a flawed model until its goals tick: from pages before tables to feeds, shards and rules."));
    }

    private void showRecent(List<Path> files) {
        recent.getChildren().setAll(Lists.map(files, file -> {
            Label folder = label(folderOf(file), "muted", "folder");
            folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            Label name = label(String.valueOf(file.getFileName()), "file-name");
            return new Tile("recent-file", "Open " + file, () -> documents.open(file), name, folder);
        }));
        if (files.isEmpty()) {
            Nodes.append(recent, styled(remark("The models that you open or save will be listed here."), "no-files"));
        }
    }

    private void showSamples(List<Samples.Sample> samples) {
        cards.getChildren().clear();
        for (int i = 0; i < samples.size(); i++) {
            cards.add(tile(samples.get(i)), i % SAMPLES_IN_A_ROW, i / SAMPLES_IN_A_ROW);
        }
    }

    private Tile tile(Samples.Sample sample) {
        Model model = sample.model();
        Label title = label(sample.title(), "sample-title");
        Label summary = remark(sample.description().replaceFirst("(?s)(?<=\\.) .*", ""));
        Region gap = new Region();
        VBox.setVgrow(gap, Priority.ALWAYS);
        HBox counts = hbox(
                "sample-counts",
                label(Figures.count(model.collections().size(), "collection"), "chip"),
                label(Figures.count(model.patterns().size(), "pattern"), "chip"));
        Runnable open = () -> documents.openUntitled(model);
        return new Tile("sample", "Open the sample " + sample.title(), open, title, summary, gap, counts);
    }
}
