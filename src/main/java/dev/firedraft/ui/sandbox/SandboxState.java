package dev.firedraft.ui.sandbox;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Sandbox;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The open model's sample data as runs have left it. An edit of the model makes it anew. */
public final class SandboxState {
    private final Session session;
    private final Runnable showData;
    private final ObjectProperty<Optional<Sandbox>> sandbox = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Dataset> data = new SimpleObjectProperty<>(Dataset.EMPTY);
    private final ObjectProperty<List<String>> place = new SimpleObjectProperty<>(List.of());
    private final IntegerProperty starts = new SimpleIntegerProperty();
    private final LatestOnly<Sandbox> made = new LatestOnly<>(this::start);
    private @Nullable Model asked;

    /** @param showData brings the Data tab to the front */
    public SandboxState(Session session, Runnable showData) {
        this.session = session;
        this.showData = showData;
    }

    public Session session() {
        return session;
    }

    /** Keeps the data in step with the model while this pane is on screen, and calls back whenever it starts afresh. */
    public void follow(Node pane, Consumer<Sandbox> started) {
        starts.subscribe(count -> sandbox.get().ifPresent(started));
        Reviews.whileShowing(session, pane, review -> {
            Model design = review.model().withLayout(Layout.EMPTY);
            if (!design.equals(asked)) {
                asked = design;
                made.submit(() -> new Sandbox(review.analysis(), review.rules()));
            }
        });
    }

    public Optional<Sandbox> sandbox() {
        return sandbox.get();
    }

    public ObjectProperty<Dataset> data() {
        return data;
    }

    /** The path of the collection or the document that the Data tab shows. */
    public ObjectProperty<List<String>> place() {
        return place;
    }

    /** A sample user by the name in a document of their own, where they have one. */
    public String nameOf(String uid) {
        return sandbox.get()
                .flatMap(box -> Lists.firstFound(
                        Lists.sorted(
                                data.get().documents(),
                                Comparator.comparing(
                                        document -> document.path().segments().size())),
                        document -> document.path().id().equals(uid)
                                ? Optional.of(DatumWords.title(box.schema(), document))
                                        .filter(title -> !title.isEmpty())
                                : Optional.<String>empty()))
                .map(title -> StringUtils.abbreviate(title, 24) + " (" + StringUtils.left(uid, 4) + "…)")
                .orElse(StringUtils.abbreviate(uid, "…", 12));
    }

    public String nameOf(Persona persona) {
        return persona.actor() == Actor.Plain.USER && persona.uid() != null
                ? nameOf(persona.uid())
                : persona.describe();
    }

    public void open(DocumentPath path) {
        showData.run();
        place.set(path.segments());
    }

    /** Enabled once a run has changed the data. */
    public Button resetButton() {
        Button reset = Controls.button("Reset", () -> sandbox.get().ifPresent(this::start));
        Views.tip(reset, () -> "Restore the sample data");
        reset.disableProperty()
                .bind(data.map(now -> Lists.all(
                        sandbox.get().stream().toList(),
                        box -> box.sample().data().writesTo(now).isEmpty())));
        return reset;
    }

    private void start(Sandbox fresh) {
        sandbox.set(Optional.of(fresh));
        data.set(fresh.sample().data());
        starts.set(starts.get() + 1);
    }
}
