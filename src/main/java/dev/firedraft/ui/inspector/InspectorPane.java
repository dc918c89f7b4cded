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
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows and edits the selection. */
public final class InspectorPane extends ScrollPane {
    /** What a form is about, by position and not by name, so that it outlives a rename. */
    private record Subject(Kind kind, int index, @Nullable FieldPosition field) {}

    private enum Kind {
        MODEL,
        COLLECTION,
        SEVERAL,
        FIELD,
        PATTERN,
        NOTE
    }

    private final Form form;
    private final FieldSelector fields;

    public InspectorPane(Session session) {
        form = new Form(session);
        fields = new FieldSelector(form);
        getStyleClass().addAll("inspector", "form");
        String own =
                requireNonNull(InspectorPane.class.getResource("inspector.css")).toExternalForm();
        getStylesheets().addAll(Views.STYLESHEET, own);
        setAccessibleText("Inspector");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        // A bar that came and went would wrap the rows anew under the pointer.
        setVbarPolicy(ScrollBarPolicy.ALWAYS);
        VBox page = Views.styled(form.when(this::subject, this::page), "page");
        page.setMinWidth(0);
        setContent(page);
        InvalidationListener fitting = any -> pseudoClassStateChanged(
                PseudoClass.getPseudoClass("fits"),
                page.getHeight() <= getViewportBounds().getHeight());
        page.heightProperty().addListener(fitting);
        viewportBoundsProperty().addListener(fitting);
        sceneProperty().flatMap(Scene::focusOwnerProperty).addListener((property, before, owner) -> reveal(owner));
        // A box for new steps or fields is pushed down by what it adds, and the reason for a refusal appears under it.
        addEventFilter(ActionEvent.ACTION, event -> {
            if (event.getTarget() instanceof TextInputControl box) {
                reveal(box);
            }
        });
        addEventFilter(KeyEvent.KEY_TYPED, event -> reveal(getScene().getFocusOwner()));
        form.refresh();
    }

    private Subject subject() {
        Model model = form.model();
        Selection selection = form.session().selection();
        if (selection instanceof Selection.OfPattern pattern) {
            List<String> names = Lists.map(model.patterns(), AccessPattern::name);
            return new Subject(Kind.PATTERN, names.indexOf(pattern.name()), null);
        }
        if (selection instanceof Selection.OfNote note) {
            return new Subject(Kind.NOTE, note.index(), null);
        }
        List<PathTemplate> paths = selection.collections();
        if (paths.size() != 1) {
            return new Subject(paths.isEmpty() ? Kind.MODEL : Kind.SEVERAL, 0, null);
        }
        int index = Lists.map(model.collections(), CollectionDef::path).indexOf(paths.get(0));
        FieldPosition field =
                fields.selected().map(ref -> FieldPosition.of(model, ref)).orElse(null);
        return new Subject(field == null ? Kind.COLLECTION : Kind.FIELD, index, field);
    }

    private Node page(Subject subject) {
        setVvalue(0);
        return switch (subject.kind()) {
            case MODEL -> new ModelForm(form).build();
            case COLLECTION -> new CollectionForm(form, fields, subject.index()).build();
            case SEVERAL -> new SeveralForm(form).build();
            case FIELD ->
                new FieldForm(
                                form,
                                fields,
                                () -> requireNonNull(subject.field()).in(form.model()))
                        .build();
            case PATTERN -> new PatternForm(form, subject.index()).build();
            case NOTE -> NoteForm.build(form, subject.index());
        };
    }

    /** Scrolls to the control that takes the focus, which a scroll pane does only for Tab. */
    private void reveal(@Nullable Node owner) {
        Node page = getContent();
        if (owner == null || !Views.holds(page, owner)) {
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
