package dev.firedraft.ui.inspector;

import static java.util.Objects.requireNonNull;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.collection.CollectionForm;
import dev.firedraft.ui.inspector.collection.SeveralForm;
import dev.firedraft.ui.inspector.field.FieldForm;
import dev.firedraft.ui.inspector.field.FieldPosition;
import dev.firedraft.ui.inspector.field.FieldSelector;
import dev.firedraft.ui.inspector.model.ModelForm;
import dev.firedraft.ui.inspector.pattern.PatternForm;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows and edits the selection. */
public final class InspectorPane extends ScrollPane {
    /** What a form is about, by position and not by name, so that it outlives a rename. */
    private sealed interface Subject {}

    private record OfModel() implements Subject {}

    private record OfCollection(int index) implements Subject {}

    private record OfSeveral() implements Subject {}

    private record OfField(FieldPosition position) implements Subject {}

    private record OfPattern(int index) implements Subject {}

    private record OfNote(int index) implements Subject {}

    private final Form form;
    private final FieldSelector fields;

    public InspectorPane(Session session) {
        form = new Form(session);
        fields = new FieldSelector(form);
        getStyleClass().addAll("inspector", "form");
        getStylesheets()
                .addAll(
                        Views.STYLESHEET,
                        requireNonNull(InspectorPane.class.getResource("inspector.css"))
                                .toExternalForm());
        setAccessibleText("Inspector");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        VBox page = Views.styled(form.when(this::subject, this::page), "page");
        page.setMinWidth(0);
        setContent(page);
        sceneProperty().flatMap(Scene::focusOwnerProperty).addListener((property, before, owner) -> reveal(owner));
        form.refresh();
    }

    private Subject subject() {
        Model model = form.model();
        Selection selection = form.session().selection();
        if (selection instanceof Selection.OfPattern pattern) {
            return new OfPattern(
                    Lists.map(model.patterns(), AccessPattern::name).indexOf(pattern.name()));
        }
        if (selection instanceof Selection.OfNote note) {
            return new OfNote(note.index());
        }
        List<PathTemplate> paths = selection.collections();
        if (paths.size() != 1) {
            return paths.isEmpty() ? new OfModel() : new OfSeveral();
        }
        return fields.selected()
                .<Subject>map(ref -> new OfField(FieldPosition.of(model, ref)))
                .orElseGet(() -> new OfCollection(
                        Lists.map(model.collections(), CollectionDef::path).indexOf(paths.get(0))));
    }

    private Node page(Subject subject) {
        setVvalue(0);
        if (subject instanceof OfPattern pattern) {
            return new PatternForm(form, pattern.index()).build();
        }
        if (subject instanceof OfCollection collection) {
            return new CollectionForm(form, fields, collection.index()).build();
        }
        if (subject instanceof OfField field) {
            return new FieldForm(form, fields, () -> field.position().in(form.model())).build();
        }
        if (subject instanceof OfNote note) {
            return NoteForm.build(form, note.index());
        }
        return subject instanceof OfSeveral ? new SeveralForm(form).build() : new ModelForm(form).build();
    }

    /** Scrolls to the control that takes the focus, which a scroll pane does only for Tab. */
    private void reveal(@Nullable Node owner) {
        Node page = getContent();
        if (owner == null
                || Stream.iterate(owner, Objects::nonNull, Node::getParent).noneMatch(page::equals)) {
            return;
        }
        Platform.runLater(() -> {
            applyCss();
            layout();
            double viewport = getViewportBounds().getHeight();
            double hidden = page.getLayoutBounds().getHeight() - viewport;
            if (hidden > 0 && owner.getScene() != null) {
                Bounds bounds = page.sceneToLocal(owner.localToScene(owner.getLayoutBounds()));
                double top = Math.min(bounds.getMinY(), Math.max(getVvalue() * hidden, bounds.getMaxY() - viewport));
                setVvalue(top / hidden);
            }
        });
    }
}
