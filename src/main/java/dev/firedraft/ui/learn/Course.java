package dev.firedraft.ui.learn;

import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The lessons on offer, built in or from a trainer's folder, and which of them are done. */
public final class Course {
    private final Workbench bench;
    private final ObjectProperty<List<Lesson>> builtIn = new SimpleObjectProperty<>(List.of());
    private final Map<Path, List<Lesson>> opened = new LinkedHashMap<>();

    public Course(Workbench bench) {
        this.bench = bench;
    }

    public void readBuiltIn() {
        new LatestOnly<>(builtIn::set).submit(LessonFiles::bundled);
    }

    /** False until the built-in lessons have been read. */
    public ObservableValue<Boolean> ready() {
        return builtIn.map(lessons -> !lessons.isEmpty());
    }

    /** Such as {@code 3 of 12 done}; empty until they have been read. */
    public ObservableValue<String> progress() {
        return builtIn.flatMap(lessons -> bench.settings().property().map(preferences -> {
            int done = Lists.filter(lessons, this::isDone).size();
            String all = lessons.isEmpty() ? "" : Figures.count(lessons.size(), "lesson");
            return done == 0 ? all : done + " of " + lessons.size() + " done";
        }));
    }

    List<Lesson> builtIn() {
        return builtIn.get();
    }

    /** The lessons that came with this one, in order. */
    List<Lesson> around(Lesson lesson) {
        return Stream.concat(opened.values().stream(), Stream.of(builtIn()))
                .filter(lessons -> lessons.contains(lesson))
                .findFirst()
                .orElse(List.of(lesson));
    }

    /** The first that is not done, or else the first. */
    Lesson nextIn(List<Lesson> lessons) {
        return Lists.first(lessons, lesson -> !isDone(lesson)).orElse(lessons.get(0));
    }

    boolean isDone(Lesson lesson) {
        return bench.settings().get().lessonsDone().contains(lesson.id());
    }

    void finish(Lesson lesson) {
        if (!isDone(lesson)) {
            bench.settings()
                    .update(preferences ->
                            preferences.withLessonsDone(Lists.append(preferences.lessonsDone(), lesson.id())));
        }
    }

    /** Asks for a folder and reads it afresh, so a trainer sees what was last written. */
    void open(Consumer<List<Lesson>> then) {
        String last = bench.settings().get().lessonFolder();
        Path folder = bench.choosers()
                .folder("Open a lesson, or a folder of lessons", last.isEmpty() ? null : Path.of(last))
                .orElse(null);
        if (folder != null) {
            bench.onDisk("The lesson cannot be opened", () -> LessonFiles.open(folder), lessons -> {
                opened.put(folder, lessons);
                bench.settings().update(preferences -> preferences.withLessonFolder(folder.toString()));
                then.accept(lessons);
            });
        }
    }
}
