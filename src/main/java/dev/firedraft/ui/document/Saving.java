package dev.firedraft.ui.document;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.workbench.OnDisk;
import dev.firedraft.ui.workbench.OpenFile;
import dev.firedraft.ui.workbench.Origin;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Saves the open model, never over a version of the file that the user has not seen. */
public final class Saving {
    private sealed interface Outcome {}

    private record Written(String digest) implements Outcome {}

    private record InTheWay(OnDisk found, String difference) implements Outcome {}

    /**
     * One try at saving.
     *
     * @param expected the digest of what may be replaced; null where the system's chooser has asked about that
     */
    private record Attempt(Path target, @Nullable String expected, Runnable afterwards) {}

    private final Workbench bench;
    private final OpenFile file;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private boolean saving;

    public Saving(Workbench bench) {
        this.bench = bench;
        this.file = bench.file();
    }

    /** {@code afterwards} runs only once the model is safely in its file. */
    public void save(Runnable afterwards) {
        Path path = file.origin().file();
        if (saving) {
            waiting.add(() -> save(afterwards));
        } else if (path == null) {
            saveAs(afterwards);
        } else if (file.unsavedProperty().get()) {
            write(new Attempt(path, file.origin().digest(), afterwards));
        } else {
            afterwards.run();
        }
    }

    public void saveAs(Runnable afterwards) {
        if (saving) {
            waiting.add(() -> saveAs(afterwards));
            return;
        }
        bench.choosers()
                .save("Save the model", Documents.MODELS, bench.nearbyFolder(), bench.fileStem() + ModelFiles.EXTENSION)
                .map(chosen -> chosen.toAbsolutePath().normalize())
                .ifPresent(chosen -> {
                    Path target = withEnding(chosen);
                    String expected = target.equals(chosen) ? null : OnDisk.MISSING;
                    write(new Attempt(target, isOwn(target) ? file.origin().digest() : expected, afterwards));
                });
    }

    private static Path withEnding(Path chosen) {
        String name = String.valueOf(chosen.getFileName());
        return name.endsWith(".json")
                ? chosen
                : chosen.resolveSibling(name.replaceFirst("\\.firedraft$", "") + ModelFiles.EXTENSION);
    }

    private boolean isOwn(Path target) {
        return target.equals(file.origin().file());
    }

    private void write(Attempt attempt) {
        Model model = bench.model();
        CompletableFuture<Comments> comments = file.comments();
        int opening = bench.session().openingsProperty().get();
        setSaving(true);
        bench.disk()
                .call(
                        () -> tryToWrite(attempt, model, comments.join()),
                        outcome -> {
                            if (opening != bench.session().openingsProperty().get()) {
                                giveUp();
                            } else if (outcome instanceof Written written) {
                                finish(attempt, model, written.digest());
                            } else if (outcome instanceof InTheWay conflict) {
                                askToReplace(attempt, conflict);
                            }
                        },
                        problem -> ask(Question.of("The model was not saved", problem), attempt));
    }

    private static Outcome tryToWrite(Attempt attempt, Model model, Comments comments) throws FileProblem {
        if (attempt.expected() == null) {
            return new Written(ModelFiles.save(model, comments, attempt.target()));
        }
        OnDisk found = OnDisk.read(attempt.target());
        if (!found.digest().equals(attempt.expected())) {
            return new InTheWay(found, found.differenceTo(model, comments));
        }
        if (found.text().isEmpty() && !found.problem().isEmpty()) {
            // The user has agreed to replace a file that has no content to compare.
            return new Written(ModelFiles.save(model, comments, attempt.target()));
        }
        Optional<String> seen = found.isMissing() ? Optional.empty() : Optional.of(found.digest());
        return new Written(ModelFiles.replace(model, comments, attempt.target(), seen));
    }

    private void finish(Attempt attempt, Model model, String digest) {
        file.rebase(new Origin(attempt.target(), digest), model);
        bench.settings().update(preferences -> preferences.withOpened(attempt.target()));
        bench.say("Saved " + file.title() + ".");
        setSaving(false);
        attempt.afterwards().run();
        while (!saving && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void askToReplace(Attempt attempt, InTheWay conflict) {
        OnDisk found = conflict.found();
        String change = found.name() + " exists already.";
        if (isOwn(attempt.target())) {
            file.notice(found);
            change = found.describeChange();
        }
        Runnable replace = () -> write(new Attempt(attempt.target(), found.digest(), attempt.afterwards()));
        if (found.isMissing()) {
            ask(Question.of("Write the file again?", change).or("Save", Question.Role.PRIMARY, replace), attempt);
        } else {
            String text = change + " Saving takes out the lines marked − and puts in those marked +.";
            Question question = Question.of("Replace the file on disk?", text).showingDifference(conflict.difference());
            ask(question.or("Replace", Question.Role.DANGER, replace), attempt);
        }
    }

    /** Adds the two ways out that every question about a save has. */
    private void ask(Question question, Attempt attempt) {
        bench.ask(question.or("Save As…", Question.Role.OTHER, () -> {
                    giveUp();
                    saveAs(attempt.afterwards());
                })
                .or("Cancel", Question.Role.CANCEL, this::giveUp));
    }

    private void giveUp() {
        waiting.clear();
        setSaving(false);
    }

    private void setSaving(boolean now) {
        saving = now;
        file.setBusy(now);
    }
}
