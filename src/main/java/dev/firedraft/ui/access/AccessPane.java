package dev.firedraft.ui.access;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.InspectorPane;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;

/** Who may do what: as a table, as life cycles, and for one request. */
public final class AccessPane extends BorderPane {
    private static final String TABLE = "Who May Do What";

    public AccessPane(SandboxState state) {
        Controls.style(this, "access-tab", "access.css");
        getStyleClass().add("form");
        getStylesheets().add(Nodes.sheet(InspectorPane.class, "inspector.css"));
        MatrixView matrix = new MatrixView(state.session());
        Map<String, Supplier<Node>> views = new LinkedHashMap<>();
        views.put(TABLE, () -> matrix);
        views.put("Life Cycles", Suppliers.memoize(() -> new LifecycleView(state.session())));
        views.put("Try a Request", Suppliers.memoize(() -> new TryView(state)));
        StringProperty shown = new SimpleStringProperty(TABLE);
        Node filter = matrix.filterPicker();
        setTop(Nodes.hbox(
                "pane-bar", Controls.switcher(shown, List.copyOf(views.keySet()), name -> name), Views.gap(), filter));
        shown.subscribe(name -> {
            setCenter(requireNonNull(views.get(name)).get());
            Views.show(filter, name.equals(TABLE));
        });
        setMinSize(0, 0);
    }
}
