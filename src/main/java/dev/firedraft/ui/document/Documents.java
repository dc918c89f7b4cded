package dev.firedraft.ui.document;

import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.workbench.OpenFile;
import dev.firedraft.ui.workbench.Origin;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Opens and closes models, and asks first where that would lose work. */
public record Documents(Workbench bench, OpenFile file, Saving saving) {
    public static final FileChoosers.Kind MODELS = new FileChoosers.Kind("Firedraft model", ModelFiles.EXTENSION);

    /** A new model or a sample: it has no file, and closing it unchanged loses nothing. */
    public void openUntitled(Model model) {
        openUntitled(model, () -> {});
    }

    /** {@code afterwards} runs once the model is open, and not if the user keeps the earlier one. */
    public void openUntitled(Model model, Runnable afterwards) {
        leave(() -> {
            file.show(model, Comments.NONE, Origin.UNTITLED, true);
            afterwards.run();
        });
    }

    /** Notes that this state of an untitled model is safe somewhere else, so that closing it need not ask. */
    public void keptElsewhere(Model model) {
        if (file.path().isEmpty()) {
            file.rebase(Origin.UNTITLED, model);
        }
    }

    /** Work that is in no file, such as an import, so closing it asks first. */
    public void openUnsaved(Model model) {
        leave(() -> file.show(model, Comments.NONE, Origin.UNTITLED, false));
    }

    public void choose() {
        bench.chooseFile("Open a model", MODELS).ifPresent(this::open);
    }

    public void open(Path chosen) {
        open(chosen, () -> {});
    }

    /** {@code afterwards} runs when the model is open, or when the user has read why it is not. */
    public void open(Path chosen, Runnable afterwards) {
        Path path = chosen.toAbsolutePath().normalize();
        Consumer<LoadedModel> show = loaded -> leave(() -> {
            file.show(loaded.model(), loaded.comments(), Origin.of(path, loaded), true);
            bench.settings().update(preferences -> preferences.withOpened(path));
            afterwards.run();
        });
        bench.disk().call(() -> ModelFiles.read(path), show, problem -> explain(path, problem, afterwards));
    }

    public void close(Runnable afterwards) {
        leave(() -> {
            file.close();
            afterwards.run();
        });
    }

    /** Runs what replaces the open model, once its unsaved work is saved or given up. */
    void leave(Runnable replace) {
        if (!file.unsavedProperty().get()) {
            replace.run();
            return;
        }
        String loss = file.isEdited()
                ? "Your changes will be lost if you do not save them."
                : file.divergenceProperty().get() + " The version in this window will be lost if you do not save it.";
        bench.ask(Question.of("Save " + file.title() + "?", loss)
                .or("Don't Save", Question.Role.DANGER, replace)
                .or("Cancel", Question.Role.CANCEL, () -> {})
                // Asks again if there were more edits while the file was being written.
                .or("Save", Question.Role.PRIMARY, () -> saving.save(() -> leave(replace))));
    }

    private void explain(Path path, String problem, Runnable afterwards) {
        Question notice = Question.of(path.getFileName() + " cannot be opened", problem)
                .or("OK", Question.Role.CANCEL, afterwards);
        Question offer = notice.or("Remove from Recent Files", Question.Role.OTHER, () -> {
            bench.settings().update(old -> old.withRecent(Lists.filter(old.recent(), other -> !other.equals(path))));
            afterwards.run();
        });
        bench.ask(bench.settings().get().recent().contains(path) ? offer : notice);
    }
}
