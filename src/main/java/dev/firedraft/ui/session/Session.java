package dev.firedraft.ui.session;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.StaleNames;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The open model, its latest review, the selection and undo. Used only on the UI thread. */
public final class Session {
    /** {@code generation} tells which of the opened models it is of. */
    private record Reviewed(Review review, int generation) {}

    private final ReadOnlyObjectWrapper<Model> model;
    private final ReadOnlyObjectWrapper<Review> review;
    private final StringProperty scenario = new SimpleStringProperty("");
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.nothing());
    private final StringProperty message = new SimpleStringProperty("");
    private final ReadOnlyStringWrapper undoLabel = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper redoLabel = new ReadOnlyStringWrapper("");
    private final ReadOnlyIntegerWrapper openings = new ReadOnlyIntegerWrapper();
    private final History history = new History();
    private final ReadOnlyBooleanWrapper opening = new ReadOnlyBooleanWrapper();
    private final LatestOnly<Reviewed> reviews;
    private int generation;

    /** Reviews run on a thread of their own. */
    public Session(Model first) {
        this(first, LatestOnly.BACKGROUND, Platform::runLater);
    }

    /** With {@code Runnable::run} for both, every edit is reviewed before it returns, as tests like it. */
    public Session(Model first, Executor background, Executor uiThread) {
        model = new ReadOnlyObjectWrapper<>(first);
        review = new ReadOnlyObjectWrapper<>(Review.of(first, ""));
        reviews = new LatestOnly<>(background, uiThread, this::receive);
        scenario.addListener((property, before, chosen) -> requestReview());
        selection.addListener((property, before, selected) -> history.endGesture());
    }

    public Model model() {
        return model.get();
    }

    public ReadOnlyObjectProperty<Model> modelProperty() {
        return model.getReadOnlyProperty();
    }

    /** It may be of an earlier model than {@link #model} for a moment, since nothing waits for analysis. */
    public Review review() {
        return review.get();
    }

    public ReadOnlyObjectProperty<Review> reviewProperty() {
        return review.getReadOnlyProperty();
    }

    /** Empty for the model's own variables. */
    public StringProperty scenarioProperty() {
        return scenario;
    }

    public Selection selection() {
        return selection.get();
    }

    public void select(Selection selected) {
        if (!selected.equals(selection.get())) {
            selection.set(selected);
        }
    }

    public ReadOnlyObjectProperty<Selection> selectionProperty() {
        return selection;
    }

    /** A passing remark for the user, such as why an edit was refused. */
    public StringProperty messageProperty() {
        return message;
    }

    public void say(String remark) {
        message.set("");
        message.set(remark);
    }

    /** Runs an edit, and tells the user if it is refused. */
    public void attempt(Runnable edit) {
        try {
            edit.run();
        } catch (EditRefused refused) {
            say(refused.reason());
        }
    }

    /** Goes up each time another model is opened, so that panes can reset their view. */
    public ReadOnlyIntegerProperty openingsProperty() {
        return openings.getReadOnlyProperty();
    }

    /** Runs an action each time another model is opened. */
    public void onOpen(Runnable action) {
        openingsProperty().addListener((property, before, now) -> action.run());
    }

    /** True from the opening of a model until its first review, while {@link #review} is of another model altogether. */
    public ReadOnlyBooleanProperty openingProperty() {
        return opening.getReadOnlyProperty();
    }

    /** Starts afresh on another model, with nothing to undo. */
    public void open(Model opened) {
        generation++;
        opening.set(true);
        history.clear();
        show(opened, Selection.nothing());
        openings.set(openings.get() + 1);
    }

    /** One undo step. Returns false, and says why, when the edit is refused. */
    public boolean edit(String label, UnaryOperator<Model> change) {
        return edit(label, null, change);
    }

    /** Consecutive edits with equal gesture keys, such as the keystrokes in one box, are one undo step. */
    public boolean edit(String label, @Nullable Object gestureKey, UnaryOperator<Model> change) {
        try {
            commit(label, gestureKey, change.apply(model()), selection());
            return true;
        } catch (EditRefused refused) {
            say(requireNonNullElse(refused.getMessage(), label + " is not possible here."));
            return false;
        }
    }

    /** One undo step that also moves the selection, as a rename or an addition does. */
    public void commit(String label, Model changed, Selection selected) {
        commit(label, null, changed, selected);
    }

    /** One undo step to a model that was worked out from {@code original}, unless that would lose a later edit. */
    public void replace(String label, Model original, Model changed) {
        if (original.equals(model())) {
            commit(label, changed, selection());
        } else {
            say("The model has changed in the meantime, so nothing was done. Try again.");
        }
    }

    /** Takes the rules file as it is now. That is no edit, so there is nothing to undo. */
    public void reloadRules(KeptRules rules) {
        show(model().withKeptRules(rules), selection());
    }

    public void endGesture() {
        history.endGesture();
    }

    public void undo() {
        history.undo(model(), selection()).ifPresent(entry -> show(entry.model(), entry.selection()));
    }

    public void redo() {
        history.redo(model(), selection()).ifPresent(entry -> show(entry.model(), entry.selection()));
    }

    /** The name of the edit that undo would take back; empty when there is none. */
    public ReadOnlyStringProperty undoLabelProperty() {
        return undoLabel.getReadOnlyProperty();
    }

    public ReadOnlyStringProperty redoLabelProperty() {
        return redoLabel.getReadOnlyProperty();
    }

    private void commit(String label, @Nullable Object gestureKey, Model changed, Selection selected) {
        if (changed.equals(model())) {
            select(selected.within(changed));
        } else {
            List<String> stale = StaleNames.after(model(), changed);
            history.record(new History.Entry(label, model(), selection()), gestureKey);
            show(changed, selected);
            if (!stale.isEmpty()) {
                say("Hand-written rules still name " + String.join(" and ", stale)
                        + ". Correct them, since they do not follow an edit.");
            }
        }
    }

    private void show(Model shown, Selection selected) {
        model.set(shown);
        select(selected.within(shown));
        undoLabel.set(history.undoLabel());
        redoLabel.set(history.redoLabel());
        if (!scenario.get().isEmpty() && shown.scenario(scenario.get()).isEmpty()) {
            scenario.set("");
        } else {
            requestReview();
        }
    }

    private void requestReview() {
        Model reviewed = model();
        String chosen = scenario.get();
        int current = generation;
        reviews.submit(() -> new Reviewed(Review.of(reviewed, chosen), current));
    }

    private void receive(Reviewed reviewed) {
        if (reviewed.generation() == generation) {
            review.set(reviewed.review());
            opening.set(false);
        }
    }
}
