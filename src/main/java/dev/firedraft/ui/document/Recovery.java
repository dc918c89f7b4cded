package dev.firedraft.ui.document;

import dev.firedraft.files.json.Comments;
import dev.firedraft.model.Model;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.workbench.OpenFile;
import dev.firedraft.ui.workbench.Origin;
import dev.firedraft.ui.workbench.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a copy of unsaved work, and offers back the copies that earlier runs left. */
public final class Recovery {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("d MMMM uuuu 'at' HH:mm", Locale.ENGLISH);

    private record Copy(Model model, CompletableFuture<Comments> comments, Origin origin) {}

    private final Workbench bench;
    private final OpenFile file;
    private final Documents documents;
    private final Path folder;
    private @Nullable Copy kept;
    private boolean writing;
    private boolean warned;
    /** Touched only on the disk's thread. */
    private @Nullable Backup own;

    public Recovery(Workbench bench, Documents documents) {
        this.bench = bench;
        this.file = bench.file();
        this.documents = documents;
        folder = bench.settings().folder().resolve("unsaved");
        file.unsavedProperty().addListener((property, before, unsaved) -> {
            if (!unsaved) {
                kept = null;
                bench.disk().run(() -> replaceOwn(null), this::warn);
            }
        });
    }

    /** Brings the copy up to date, unless the last one is still being written. */
    public void keep() {
        if (!writing) {
            write();
        }
    }

    /** For a window that goes without having been asked: its work stays for the next run. */
    public void release() {
        write();
        bench.disk().run(this::releaseOwn, this::warn);
    }

    /** Offers what was left behind, the latest first, until one is restored. */
    public void offer(Runnable ifNone) {
        offerNext(Set.of(), ifNone);
    }

    private void write() {
        Copy copy = new Copy(bench.model(), file.comments(), file.origin());
        if (!file.unsavedProperty().get() || copy.equals(kept)) {
            return;
        }
        kept = copy;
        writing = true;
        bench.disk()
                .call(
                        () -> {
                            if (own == null) {
                                own = Backup.create(folder);
                            }
                            own.write(copy.model(), copy.comments().join(), copy.origin());
                            return copy;
                        },
                        written -> {
                            writing = false;
                            warned = false;
                        },
                        problem -> {
                            writing = false;
                            warn(problem);
                        });
    }

    private void releaseOwn() throws IOException {
        if (own != null) {
            own.release();
        }
    }

    private void replaceOwn(@Nullable Backup next) throws IOException {
        Backup old = own;
        own = next;
        if (old != null) {
            old.discard();
        }
    }

    private void warn(String problem) {
        if (!warned) {
            warned = true;
            bench.say("Firedraft cannot keep a copy of unsaved work. " + problem);
        }
    }

    private void offerNext(Set<Path> offered, Runnable ifNone) {
        Worker.Job<Optional<Backup>> claim = () -> {
            // Closing a second channel to our own lock would let it go.
            Set<Path> except = new HashSet<>(offered);
            if (own != null) {
                except.add(own.folder());
            }
            return Backup.claimAbandoned(folder, except);
        };
        bench.disk().call(claim, found -> found.ifPresentOrElse(backup -> offer(backup, offered), ifNone), bench::say);
    }

    private void offer(Backup backup, Set<Path> offered) {
        Set<Path> sofar = new HashSet<>(offered);
        sofar.add(backup.folder());
        Function<Worker.Chore, Runnable> thenNext = chore -> () -> {
            bench.disk().run(chore, bench::say);
            offerNext(sofar, () -> {});
        };
        Consumer<Question> ask =
                question -> bench.ask(question.or("Discard", Question.Role.DANGER, thenNext.apply(backup::discard))
                        .or("Not Now", Question.Role.CANCEL, thenNext.apply(backup::release)));
        bench.disk()
                .call(
                        backup::read,
                        work -> ask.accept(Question.of(
                                        "Restore unsaved work on "
                                                + work.model().name() + "?",
                                        describe(work))
                                .or("Restore", Question.Role.PRIMARY, () -> restore(backup, work))),
                        problem -> ask.accept(Question.of("A copy of unsaved work cannot be read", problem)));
    }

    private static String describe(Backup.Work work) {
        Path path = work.origin().file();
        return "Firedraft ended before the changes of "
                + WHEN.format(work.written().atZone(ZoneId.systemDefault()))
                + " were saved. "
                + (path == null
                        ? "The model has no file yet."
                        : "They come back as unsaved edits, and " + path + " stays as it is until you save.");
    }

    private void restore(Backup backup, Backup.Work work) {
        // Let go for now, since the user may yet decide to stay with the open model.
        bench.disk().run(backup::release, this::warn);
        documents.leave(() -> {
            file.show(work.model(), work.comments(), work.origin(), false);
            bench.disk().run(() -> replaceOwn(Backup.claim(backup.folder()).orElse(null)), this::warn);
            kept = null;
            write();
        });
    }
}
