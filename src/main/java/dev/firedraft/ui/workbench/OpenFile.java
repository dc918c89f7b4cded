package dev.firedraft.ui.workbench;

import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.model.Model;
import dev.firedraft.ui.session.Session;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Whether a model is open, where it came from, and whether it differs from that. Used only on the UI thread. */
public final class OpenFile {
    private final Session session;
    private final CommentTrail comments = new CommentTrail();
    private final ReadOnlyBooleanWrapper open = new ReadOnlyBooleanWrapper();
    private final ObjectProperty<Origin> origin = new SimpleObjectProperty<>(Origin.UNTITLED);
    private final ReadOnlyBooleanWrapper edited = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper unsaved = new ReadOnlyBooleanWrapper();
    private final ReadOnlyStringWrapper divergence = new ReadOnlyStringWrapper("");
    /** Null for work that is in no file, and so counts as edited from the start. */
    private @Nullable Model saved;

    private String noticedDigest = OnDisk.MISSING;
    private boolean busy;

    public OpenFile(Session session) {
        this.session = session;
        session.modelProperty().addListener((property, before, model) -> {
            comments.follow(before, model);
            compare();
        });
    }

    /** False on the start screen. */
    public ReadOnlyBooleanProperty openProperty() {
        return open.getReadOnlyProperty();
    }

    public Optional<Path> path() {
        return Optional.ofNullable(origin().file());
    }

    /** The file's name; empty for a model that has never been saved. */
    public ObservableValue<String> fileName() {
        return origin.map(
                from -> from.file() == null ? "" : String.valueOf(from.file().getFileName()));
    }

    /** Whether closing would lose something: edits, or a model whose file has since changed or gone. */
    public ReadOnlyBooleanProperty unsavedProperty() {
        return unsaved.getReadOnlyProperty();
    }

    /** How the file on disk has come to differ from the version that was read; empty while it has not. */
    public ReadOnlyStringProperty divergenceProperty() {
        return divergence.getReadOnlyProperty();
    }

    /** Its file's name or, failing that, its own. */
    public String title() {
        return path().map(file -> String.valueOf(file.getFileName()))
                .orElse(session.model().name());
    }

    /** The model as it was last read or written, or as it was opened where it has no file. */
    public Optional<Model> saved() {
        return Optional.ofNullable(saved);
    }

    public Origin origin() {
        return origin.get();
    }

    /** Those of the model as it is now. They are worked out in the background, so the UI thread must not wait. */
    public CompletableFuture<Comments> comments() {
        return comments.current();
    }

    public boolean isEdited() {
        return edited.get();
    }

    /** Whether a save or a question about the file is under way. */
    public boolean isBusy() {
        return busy;
    }

    public void setBusy(boolean now) {
        busy = now;
    }

    public void show(Model model, Comments written, Origin from, boolean isSaved) {
        session.scenarioProperty().set("");
        session.open(model);
        comments.start(model, written);
        open.set(true);
        rebase(from, isSaved ? model : null);
    }

    public void close() {
        open.set(false);
        session.open(Model.named(""));
        comments.start(session.model(), Comments.NONE);
        rebase(Origin.UNTITLED, null);
    }

    /** Takes the file's version as one undo step, so that what the window held is not lost. */
    public void reload(Path file, LoadedModel loaded) {
        saved = loaded.model();
        session.commit("Load from disk", loaded.model(), session.selection());
        comments.start(session.model(), loaded.comments());
        rebase(Origin.of(file, loaded), loaded.model());
    }

    public void rebase(Origin from, @Nullable Model model) {
        saved = model;
        origin.set(from);
        noticedDigest = from.digest();
        divergence.set("");
        compare();
    }

    /** Notes what is on disk, and returns whether it is news. */
    public boolean notice(OnDisk disk) {
        boolean differs = !disk.digest().equals(origin().digest());
        boolean news = differs && !disk.digest().equals(noticedDigest);
        noticedDigest = disk.digest();
        divergence.set(differs ? disk.describeChange() : "");
        compare();
        return news;
    }

    private void compare() {
        edited.set(open.get() && !session.model().equals(saved));
        unsaved.set(edited.get() || !divergence.get().isEmpty());
    }
}
