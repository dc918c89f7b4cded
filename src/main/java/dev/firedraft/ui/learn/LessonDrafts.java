package dev.firedraft.ui.learn;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.model.Model;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The learner's design for each lesson, kept beside the settings as it is edited. */
final class LessonDrafts {
    private final Workbench bench;
    private final Documents documents;
    private final Map<Path, Model> waiting = new ConcurrentHashMap<>();

    LessonDrafts(Workbench bench, Documents documents) {
        this.bench = bench;
        this.documents = documents;
    }

    /** Gives the design as it was left, or else the lesson's start. */
    void read(Lesson lesson, Consumer<Model> then) {
        Path file = fileOf(lesson);
        Consumer<String> failed = problem -> bench.ask(Question.of("Your work on this lesson cannot be read", problem)
                .or("Cancel", Question.Role.CANCEL, () -> {})
                .or("Start Again", Question.Role.DANGER, () -> then.accept(lesson.start())));
        bench.disk().call(() -> Files.exists(file) ? ModelFiles.read(file).model() : lesson.start(), then, failed);
    }

    void keep(Lesson lesson, Model design) {
        Path file = fileOf(lesson);
        int opening = bench.session().openingsProperty().get();
        waiting.put(file, design);
        bench.disk()
                .call(
                        () -> {
                            // Keystrokes can come faster than the disk, so each turn writes only the latest.
                            Optional<Model> latest = Optional.ofNullable(waiting.remove(file));
                            if (latest.isPresent()) {
                                Files.createDirectories(file.getParent());
                                ModelFiles.save(latest.get(), file);
                            }
                            return latest;
                        },
                        written -> written.filter(model -> opening
                                        == bench.session().openingsProperty().get())
                                .ifPresent(documents::keptElsewhere),
                        problem -> bench.say("Your work on this lesson cannot be kept. " + problem));
    }

    private Path fileOf(Lesson lesson) {
        return bench.settings().folder().resolve("lessons").resolve(lesson.id() + ModelFiles.EXTENSION);
    }
}
