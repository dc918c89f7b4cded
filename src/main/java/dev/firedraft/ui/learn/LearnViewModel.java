package dev.firedraft.ui.learn;

import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.Mark;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.command.Submenu;
import dev.firedraft.ui.compare.CompareViewModel;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The lesson that is being taken, and how the open design stands against its goals. */
public final class LearnViewModel {
    public static final String CONTINUE = "Take the Lessons";

    private record Marked(Lesson lesson, Model design, List<Mark> marks) {}

    private final Workbench bench;
    private final Session session;
    private final Documents documents;
    private final Course course;
    private final LessonDrafts drafts;
    private final CompareViewModel compare;
    private final Runnable showComparison;
    private final ObjectProperty<Optional<Lesson>> current = new SimpleObjectProperty<>(Optional.empty());
    /** Empty until the design has first been judged. */
    final ObjectProperty<List<Mark>> marks = new SimpleObjectProperty<>(List.of());

    final IntegerProperty hintsShown = new SimpleIntegerProperty();
    private final LatestOnly<Marked> marking = new LatestOnly<>(this::show);
    private boolean solutionLoaded;

    public LearnViewModel(
            Workbench bench, Documents documents, Course course, CompareViewModel compare, Runnable showComparison) {
        this.bench = bench;
        this.session = bench.session();
        this.documents = documents;
        this.course = course;
        this.drafts = new LessonDrafts(bench, documents);
        this.compare = compare;
        this.showComparison = showComparison;
        session.onOpen(() -> current.set(Optional.empty()));
        session.modelProperty().addListener((property, before, now) -> {
            // Another model arrives before the news that it was opened, and must not be kept as this lesson's.
            int opening = session.openingsProperty().get();
            Platform.runLater(() -> current.get()
                    .filter(lesson -> opening == session.openingsProperty().get())
                    .ifPresent(lesson -> {
                        drafts.keep(lesson, session.model());
                        judge(lesson);
                    }));
        });
    }

    /** {@code afterTyping} makes an action wait for what is still being typed in a box. */
    public void register(UnaryOperator<Runnable> afterTyping) {
        Commands commands = bench.commands();
        Consumer<List<Lesson>> takeNext = lessons -> take(course.nextIn(lessons));
        commands.add(Section.LEARN, CONTINUE, afterTyping.apply(() -> takeNext.accept(course.builtIn())))
                .when(course.ready());
        commands.add(
                Section.LEARN, new Submenu("Lessons", () -> choices(course.builtIn(), afterTyping), course.ready()));
        commands.add(Section.LEARN, "Open a Lesson Folder…", afterTyping.apply(() -> course.open(takeNext)));
        commands.add(Section.LEARN, "Leave the Lesson", afterTyping.apply(() -> documents.close(() -> {})))
                .when(current.map(Optional::isPresent));
    }

    /** Empty while the open model is no lesson's. */
    public ObservableValue<Optional<Lesson>> current() {
        return current;
    }

    String position(Lesson lesson) {
        List<Lesson> lessons = course.around(lesson);
        return "Lesson " + (lessons.indexOf(lesson) + 1) + " of " + lessons.size();
    }

    List<Command> choices(Lesson lesson) {
        return choices(course.around(lesson), UnaryOperator.identity());
    }

    Optional<Lesson> neighbour(Lesson lesson, int step) {
        List<Lesson> lessons = course.around(lesson);
        int at = lessons.indexOf(lesson) + step;
        return at >= 0 && at < lessons.size() ? Optional.of(lessons.get(at)) : Optional.empty();
    }

    void take(Lesson lesson) {
        drafts.read(
                lesson,
                design -> documents.openUntitled(design, () -> {
                    solutionLoaded = false;
                    marks.set(List.of());
                    hintsShown.set(0);
                    current.set(Optional.of(lesson));
                    compare.choose("The lesson's start", lesson.start());
                    judge(lesson);
                }));
    }

    void compareWithSolution(Lesson lesson) {
        compare.choose("The solution", lesson.solution());
        showComparison.run();
        session.say("Before is the solution, and After is your design.");
    }

    void loadSolution(Lesson lesson) {
        solutionLoaded = true;
        session.edit("Load the solution", design -> lesson.solution());
        session.say("This is the solution. Undo brings your own design back.");
    }

    void startAgain(Lesson lesson) {
        solutionLoaded = false;
        session.edit("Start again", design -> lesson.start());
        session.say("Back at the start. Undo brings your own design back.");
    }

    private List<Command> choices(List<Lesson> lessons, UnaryOperator<Runnable> afterTyping) {
        return Lists.map(lessons, lesson -> {
            String name = (lessons.indexOf(lesson) + 1) + ". " + lesson.title();
            return new Command(name, afterTyping.apply(() -> take(lesson)))
                    .ticked(new SimpleBooleanProperty(course.isDone(lesson)));
        });
    }

    private void judge(Lesson lesson) {
        Model design = session.model();
        marking.submit(() -> new Marked(lesson, design, lesson.judge(design)));
    }

    private void show(Marked marked) {
        if (current.get().equals(Optional.of(marked.lesson()))) {
            Model solution = marked.lesson().solution();
            boolean onlyLooked = solutionLoaded
                    && marked.design().withLayout(solution.layout()).equals(solution);
            if (Mark.allMet(marked.marks()) && !onlyLooked) {
                course.finish(marked.lesson());
            }
            marks.set(marked.marks());
        }
    }
}
