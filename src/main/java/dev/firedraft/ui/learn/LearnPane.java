package dev.firedraft.ui.learn;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.Mark;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A lesson's text and hints, over its goals, which stay in sight. */
public final class LearnPane extends BorderPane {
    /** The most of the pane's height that the goals take before they scroll. */
    private static final double GOALS_SHARE = 0.45;

    private static final int MOST_REMARKS = 3;

    private final LearnViewModel learn;
    private final ScrollPane reading = scroll();
    private final VBox praise = Views.styled(new VBox(), "lesson-done");
    private final VBox hints = Views.styled(new VBox(), "lesson-hints");
    private final VBox goals = Views.styled(new VBox(), "lesson-goals");

    public LearnPane(LearnViewModel learn) {
        this.learn = learn;
        getStyleClass().add("learn");
        getStylesheets()
                .add(requireNonNull(LearnPane.class.getResource("learn.css")).toExternalForm());
        ScrollPane below = Views.styled(scroll(), "lesson-foot");
        below.setContent(goals);
        below.prefViewportHeightProperty().bind(goals.heightProperty());
        below.maxHeightProperty().bind(heightProperty().multiply(GOALS_SHARE));
        setCenter(reading);
        setBottom(below);
        setMinSize(0, 0);
        learn.current().subscribe(lesson -> lesson.ifPresent(this::show));
        learn.marks().subscribe(this::showMarks);
        learn.hintsShown().subscribe(() -> learn.current().getValue().ifPresent(this::showHints));
    }

    private static ScrollPane scroll() {
        ScrollPane scroll = new ScrollPane();
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.setMinSize(0, 0);
        return scroll;
    }

    private void show(Lesson lesson) {
        MenuButton chooser = Menus.button("Choose a lesson", () -> CommandControls.items(learn.choices(lesson)));
        chooser.setText(learn.position(lesson));
        setTop(Views.styled(
                new HBox(
                        chooser,
                        Views.gap(),
                        step(lesson, -1, Feather.CHEVRON_LEFT, "Previous lesson"),
                        step(lesson, 1, Feather.CHEVRON_RIGHT, "Next lesson")),
                "pane-bar"));
        reading.setContent(Views.styled(
                new VBox(
                        Views.label(lesson.title(), "lesson-title", "wrap"),
                        praise,
                        Prose.of(lesson.text()),
                        hints,
                        Views.flow(
                                Views.link("Compare with the solution", () -> learn.compareWithSolution(lesson)),
                                Views.link("Load the solution", () -> learn.loadSolution(lesson)),
                                Views.link("Start again", () -> learn.startAgain(lesson)))),
                "lesson-text"));
        reading.setVvalue(0);
        showHints(lesson);
    }

    private Button step(Lesson lesson, int step, Ikon icon, String name) {
        Optional<Lesson> neighbour = learn.neighbour(lesson, step);
        Button button = Views.icon(icon, name, () -> neighbour.ifPresent(learn::take));
        button.setDisable(neighbour.isEmpty());
        return button;
    }

    private void showHints(Lesson lesson) {
        int shown = learn.hintsShown().get();
        hints.getChildren()
                .setAll(Lists.map(
                        lesson.hints().subList(0, Math.min(shown, lesson.hints().size())),
                        hint -> Views.styled(Prose.of(hint), "lesson-hint")));
        if (shown < lesson.hints().size()) {
            Button more = CommandControls.button(
                    new Command(shown == 0 ? "Show a Hint" : "Show Another Hint", this::showNextHint));
            hints.getChildren().add(more);
        }
    }

    private void showNextHint() {
        learn.hintsShown().set(learn.hintsShown().get() + 1);
        // The button that had the keyboard has just been replaced.
        hints.getChildren().stream()
                .filter(Button.class::isInstance)
                .findFirst()
                .orElse(reading)
                .requestFocus();
        reading.applyCss();
        reading.layout();
        reading.setVvalue(1);
    }

    private void showMarks(List<Mark> marks) {
        long met = marks.stream().filter(Mark::met).count();
        boolean done = !marks.isEmpty() && Mark.allMet(marks);
        goals.getChildren()
                .setAll(new HBox(
                        Views.label("GOALS", "section-name"),
                        Views.gap(),
                        Views.label(
                                marks.isEmpty() ? "…" : met + " of " + marks.size(),
                                "chip",
                                done ? "success" : "accent")));
        marks.forEach(mark -> goals.getChildren().add(row(mark)));
        if (done && !praise.isVisible()) {
            learn.current().getValue().ifPresent(this::showPraise);
        }
        Views.show(praise, done);
    }

    private void showPraise(Lesson lesson) {
        praise.getChildren().setAll(Views.label("Every goal is met", "pane-title"), Prose.of(lesson.takeaway()));
        learn.neighbour(lesson, 1)
                .ifPresent(next -> praise.getChildren()
                        .add(Views.styled(
                                CommandControls.button(new Command("Next Lesson", () -> learn.take(next))),
                                Styles.SUCCESS)));
        reading.setVvalue(0);
    }

    private static Node row(Mark mark) {
        VBox words = Views.grow(new VBox(Views.label(mark.goal(), "wrap")));
        mark.notes().stream()
                .limit(MOST_REMARKS)
                .forEach(remark -> words.getChildren().add(Views.label(remark, "muted", "remark", "wrap")));
        if (mark.notes().size() > MOST_REMARKS) {
            words.getChildren()
                    .add(Views.label("and " + (mark.notes().size() - MOST_REMARKS) + " more", "muted", "remark"));
        }
        Label tick = Views.firm(new Label("", new FontIcon(mark.met() ? Feather.CHECK_CIRCLE : Feather.CIRCLE)));
        tick.setAccessibleText((mark.met() ? "Met: " : "Not met: ") + mark.goal());
        return Views.styled(new HBox(tick, words), "lesson-goal", mark.met() ? "met" : "open");
    }
}
