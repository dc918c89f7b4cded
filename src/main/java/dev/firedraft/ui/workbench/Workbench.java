package dev.firedraft.ui.workbench;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.model.Model;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Settings;
import dev.firedraft.ui.theme.Appearance;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one window share.
 *
 * @param disk the one thread that reads and writes the model, its copy and the settings
 * @param live the way to live projects
 */
public record Workbench(
        Session session,
        OpenFile file,
        Commands commands,
        Dialogs dialogs,
        FileChoosers choosers,
        Appearance appearance,
        Settings settings,
        Worker disk,
        LiveEnvironment live) {
    public Model model() {
        return session.model();
    }

    public Modal modal(String heading) {
        return dialogs.modal(heading);
    }

    public void ask(Question question) {
        dialogs.ask(question);
    }

    public void say(String remark) {
        session.say(remark);
    }

    /** Runs a job on the disk's thread. If that fails, a dialog with this heading says why. */
    public <T> void onDisk(String failure, Worker.Job<T> job, Consumer<T> done) {
        disk.call(job, done, problem -> dialogs.ask(Question.notice(failure, problem)));
    }

    public Optional<Path> chooseFile(String title, FileChoosers.Kind kind) {
        return choosers.open(title, kind, nearbyFolder());
    }

    /** Adds a command that needs an open model. */
    public Command add(Section section, String name, Runnable action) {
        return commands.add(section, name, action).when(file.openProperty());
    }

    /** Asks where to save something made from the model, such as its {@code report}, and makes it off the UI thread. */
    public void saveDerived(String what, FileChoosers.Kind kind, Worker.Job<byte[]> content) {
        choosers.save("Save the " + what, kind, nearbyFolder(), fileStem() + kind.ending())
                .ifPresent(target -> {
                    Worker.Job<String> save = () -> {
                        AtomicFiles.write(target, content.run());
                        return "Saved the " + what + " as " + target.getFileName() + ".";
                    };
                    onDisk("The " + what + " was not saved", save, session::say);
                });
    }

    /** Where a file chooser starts: beside the open model, or else the last one. */
    public @Nullable Path nearbyFolder() {
        return file.path()
                .or(() -> settings.get().recent().stream().findFirst())
                .map(Path::getParent)
                .orElse(null);
    }

    /** What to call a file that is made from the model, before its ending: {@code social-blog}. */
    public String fileStem() {
        String stem = file.path()
                .map(path -> String.valueOf(path.getFileName()).replaceFirst("(\\.firedraft)?\\.json$", ""))
                .orElseGet(() -> session.model()
                        .name()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "-")
                        .replaceAll("^-|-$", ""));
        return stem.isEmpty() ? "model" : stem;
    }
}
