package dev.firedraft.ui.document;

import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.workbench.OnDisk;
import dev.firedraft.ui.workbench.OpenFile;
import dev.firedraft.ui.workbench.Origin;
import dev.firedraft.ui.workbench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the open file on disk. It polls, since a watch service misses changes on network drives and behind links,
 * and takes ten seconds on macOS.
 */
public final class DiskWatch {
    /** Cheap to read, and different after almost any change. A save compares the content itself. */
    private record Stamp(
            Origin origin,
            @Nullable FileTime modified,
            long size,
            @Nullable Object key) {
        static Stamp of(Origin origin, Path path) {
            try {
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                return new Stamp(origin, file.lastModifiedTime(), file.size(), file.fileKey());
            } catch (IOException missing) {
                return new Stamp(origin, null, 0, null);
            }
        }
    }

    private record Look(Stamp stamp, OnDisk found) {}

    private final Workbench bench;
    private final OpenFile file;
    private @Nullable Stamp last;
    private boolean looking;

    public DiskWatch(Workbench bench) {
        this.bench = bench;
        this.file = bench.file();
        bench.session().onOpen(() -> last = null);
    }

    public void look() {
        Origin origin = file.origin();
        Path path = origin.file();
        if (path == null || looking || file.isBusy()) {
            return;
        }
        Stamp known = last;
        looking = true;
        bench.disk()
                .call(
                        () -> Optional.of(Stamp.of(origin, path))
                                .filter(stamp -> !stamp.equals(known))
                                .map(stamp -> new Look(stamp, OnDisk.read(path))),
                        change -> {
                            looking = false;
                            change.filter(look -> isCurrent(origin)).ifPresent(this::respond);
                        },
                        // It stays off after a fault, which would otherwise come back every second.
                        bench::say);
    }

    /** Takes the version on disk, whatever the window holds. */
    public void revert() {
        Origin origin = file.origin();
        Path path = origin.file();
        if (path != null) {
            bench.onDisk(path.getFileName() + " cannot be loaded", () -> ModelFiles.read(path), loaded -> {
                if (isCurrent(origin)) {
                    load(path, loaded);
                }
            });
        }
    }

    private boolean isCurrent(Origin origin) {
        return origin.equals(file.origin()) && !file.isBusy();
    }

    private void respond(Look look) {
        last = look.stamp();
        OnDisk found = look.found();
        LoadedModel loaded = found.loaded();
        if (loaded == null || found.digest().equals(file.origin().digest())) {
            file.notice(found);
        } else if (loaded.model().equals(bench.model())) {
            file.reload(found.file(), loaded);
        } else if (!file.isEdited()) {
            file.reload(found.file(), loaded);
            bench.say(found.name() + " changed on disk, and was loaded again.");
        } else if (file.notice(found)) {
            askWhichToKeep(found, loaded);
        }
    }

    private void askWhichToKeep(OnDisk found, LoadedModel loaded) {
        Model mine = bench.model();
        CompletableFuture<Comments> comments = file.comments();
        Origin origin = file.origin();
        Consumer<String> ask = difference -> {
            if (isCurrent(origin)) {
                file.setBusy(true);
                bench.ask(question(found, loaded).showingDifference(difference));
            }
        };
        bench.disk().call(() -> found.differenceTo(mine, comments.join()), ask, bench::say);
    }

    private Question question(OnDisk found, LoadedModel loaded) {
        return Question.of(
                        found.name() + " has changed on disk",
                        "This window has edits too. Lines marked − are only on disk, and lines marked + only in this"
                                + " window. Neither choice writes to the file.")
                .or("Load from Disk", Question.Role.OTHER, () -> {
                    file.setBusy(false);
                    load(found.file(), loaded);
                })
                .or("Keep My Edits", Question.Role.CANCEL, () -> file.setBusy(false));
    }

    private void load(Path path, LoadedModel loaded) {
        file.reload(path, loaded);
        bench.say("Loaded " + file.title() + " from disk. Undo brings back what the window held.");
    }
}
