package dev.firedraft.ui.access;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** Each life cycle of the model as a state diagram. */
final class LifecycleView extends ScrollPane {
    private final VBox page = Nodes.vbox("page");

    LifecycleView(Session session) {
        setContent(page);
        setFitToWidth(true);
        setMinSize(0, 0);
        Reviews.whileShowing(session, this, review -> {
            List<StateDiagram> diagrams = new ArrayList<>();
            page.getChildren().clear();
            for (CollectionDef collection : review.analysis().catalog().collections()) {
                for (PlacedField state : AccessMatrix.states(collection)) {
                    diagrams.add(new StateDiagram(collection, state.field()));
                    Nodes.append(
                            page,
                            Views.line(
                                    Controls.link(
                                            collection.path().collectionId() + "." + state.path(),
                                            () -> session.select(
                                                    new Selection.OfField(collection.path(), state.path()))),
                                    Views.hint(
                                            "A new document starts in a blue state, and no move leaves a grey one.")),
                            diagrams.get(diagrams.size() - 1));
                }
            }
            if (diagrams.isEmpty()) {
                page.getChildren()
                        .add(
                                Controls.empty(
                                        "No field has a life cycle yet. Select a field with a list of values, and give it a start and transitions in the inspector."));
            }
            // The scroll pane's skin puts the page into the scene.
            applyCss();
            diagrams.forEach(StateDiagram::arrange);
        });
    }
}
