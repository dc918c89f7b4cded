package dev.firedraft.ui.learn;

import static dev.firedraft.ui.form.Views.label;
import static dev.firedraft.ui.form.Views.link;
import static dev.firedraft.ui.form.Views.styled;
import static dev.firedraft.ui.nodes.Nodes.append;
import static dev.firedraft.ui.nodes.Nodes.vbox;

import atlantafx.base.theme.Styles;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.Mark;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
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
    private final VBox praise = vbox("lesson-done");
    private final VBox hints = vbox("lesson-hints");
    private final VBox goals = vbox("lesson-goals");

    public LearnPane(LearnViewModel learn) {
        this.learn = learn;
        Nodes.style(this, "learn", "learn.css");
        ScrollPane below = styled(scroll(), "lesson-foot");
        below.setContent(goals);
        below.prefViewportHeightProperty().bind(goals.heightProperty());
        below.maxHeightProperty().bind(heightProperty().multiply(GOALS_SHARE));
        setCenter(reading);
        setBottom(below);
        setMinSize(0, 0);
        learn.current().subscribe(lesson -> lesson.ifPresent(this::show));
        learn.marks.subscribe(this::showMarks);
        learn.hintsShown.subscribe(() -> learn.current().getValue().ifPresent(this::showHints));
    }

    private static ScrollPane scroll() {
        ScrollPane scroll = new ScrollPane();
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.setMinSize(0, 0);
        return scroll;
    }

    private void show(Lesson lesson) {
        MenuButton chooser = Nodes.menuButton(
                learn.position(lesson), "Choose a lesson", () -> CommandControls.items(learn.choices(lesson)));
        Button previous = step(lesson, -1, Feather.CHEVRON_LEFT, "Previous lesson");
        setTop(Nodes.hbox(
                "pane-bar", chooser, Views.gap(), previous, step(lesson, 1, Feather.CHEVRON_RIGHT, "Next lesson")));

        Node links = Views.flow(
                link("Compare with the solution", () -> learn.compareWithSolution(lesson)),
                link("Load the solution", () -> learn.loadSolution(lesson)),
                link("Start again", () -> learn.startAgain(lesson)));
        Node title = label(lesson.title(), "lesson-title", "wrap");
        reading.setContent(vbox("lesson-text", title, praise, Prose.of(lesson.text()), hints, links));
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
        int shown = learn.hintsShown.get();
        List<String> given = Lists.take(lesson.hints(), shown);
        hints.getChildren().setAll(Lists.map(given, hint -> styled(Prose.of(hint), "lesson-hint")));
        if (shown < lesson.hints().size()) {
            append(hints, CommandControls.button(shown == 0 ? "Show a Hint" : "Show Another Hint", this::showNextHint));
        }
    }

    private void showNextHint() {
        learn.hintsShown.set(learn.hintsShown.get() + 1);
        // The button that had the keyboard has just been replaced.
        Lists.first(hints.getChildren(), Button.class::isInstance)
                .orElse(reading)
                .requestFocus();
        reading.applyCss();
        reading.layout();
        reading.setVvalue(1);
    }

    private void showMarks(List<Mark> marks) {
        long met = marks.stream().filter(Mark::met).count();
        boolean done = !marks.isEmpty() && Mark.allMet(marks);
        Node count = label(marks.isEmpty() ? "…" : met + " of " + marks.size(), "chip", done ? "success" : "accent");
        goals.getChildren().setAll(new HBox(label("GOALS", "section-name"), Views.gap(), count));
        marks.forEach(mark -> goals.getChildren().add(row(mark)));
        if (done && !praise.isVisible()) {
            learn.current().getValue().ifPresent(this::showPraise);
        }
        Views.show(praise, done);
    }

    private void showPraise(Lesson lesson) {
        praise.getChildren().setAll(label("Every goal is met", "pane-title"), Prose.of(lesson.takeaway()));
        learn.neighbour(lesson, 1)
                .map(next -> CommandControls.button("Next Lesson", () -> learn.take(next)))
                .ifPresent(button -> append(praise, styled(button, Styles.SUCCESS)));
        reading.setVvalue(0);
    }

    private static Node row(Mark mark) {
        VBox words = Views.grow(new VBox(label(mark.goal(), "wrap")));
        Lists.take(mark.notes(), MOST_REMARKS).forEach(note -> append(words, label(note, "muted", "remark", "wrap")));
        if (mark.notes().size() > MOST_REMARKS) {
            append(words, label("and " + (mark.notes().size() - MOST_REMARKS) + " more", "muted", "remark"));
        }
        Label tick = Views.firm(new Label("", new FontIcon(mark.met() ? Feather.CHECK_CIRCLE : Feather.CIRCLE)));
        tick.setAccessibleText((mark.met() ? "Met: " : "Not met: ") + mark.goal());
        return styled(new HBox(tick, words), "lesson-goal", mark.met() ? "met" : "open");
    }
}
