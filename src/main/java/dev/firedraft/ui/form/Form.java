package dev.firedraft.ui.form;

import dev.firedraft.amount.Values;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Keeps controls in step with a session. A control registers a watcher when it is built, and every change runs the
 * watchers from the top down. A part is rebuilt only when its key changes, so a box keeps its focus and its caret, and
 * a watcher never runs for a thing that is gone.
 */
public final class Form {
    private final Session session;
    private final List<Runnable> watchers = new ArrayList<>();
    private final Map<String, BooleanProperty> openSections = new HashMap<>();
    /** Where {@link #watch} registers: the watchers of the part that is being built. */
    private List<Runnable> building = watchers;

    private Model model;
    private Catalog catalog;
    private Values values;
    private boolean editing;
    private boolean refreshing;

    public Form(Session session) {
        this.session = session;
        model = session.model();
        catalog = new Catalog(model);
        values = new Values(model, session.scenarioProperty().get());
        InvalidationListener changed = source -> refresh();
        session.modelProperty().addListener(changed);
        session.reviewProperty().addListener(changed);
        session.selectionProperty().addListener(changed);
    }

    public Session session() {
        return session;
    }

    public Model model() {
        return model;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The collection that holds this document, as a list of one or none. */
    public List<CollectionDef> collectionsAt(PathTemplate document) {
        return catalog.document(document).stream().toList();
    }

    /** Of the model as it is now, where {@link #analysis} may be a keystroke behind. */
    public Values values() {
        return values;
    }

    public Analysis analysis() {
        return session.review().analysis();
    }

    public Lens<Model> root() {
        return new Lens<>(this::model, changed -> changed);
    }

    public void watch(Runnable watcher) {
        building.add(watcher);
    }

    public void refresh() {
        // Reading each property also re-arms its invalidation listener.
        Model current = session.model();
        Selection selection = session.selection();
        String scenario = session.review().analysis().scenario();
        // A selection that the model no longer has is about to be replaced, and that brings another refresh.
        if (editing || refreshing || !selection.within(current).equals(selection)) {
            return;
        }
        if (!current.collections().equals(model.collections())) {
            catalog = new Catalog(current);
        }
        model = current;
        values = new Values(model, scenario);
        refreshing = true;
        try {
            watchers.forEach(Runnable::run);
        } finally {
            refreshing = false;
        }
    }

    /** A part that is built anew whenever its key changes. */
    public <K> VBox when(Supplier<K> key, Function<K, Node> build) {
        return each(() -> List.of(key.get()), build);
    }

    public VBox onlyIf(BooleanSupplier shown, Supplier<Node> build) {
        return each(() -> shown.getAsBoolean() ? List.of(true) : List.<Boolean>of(), yes -> build.get());
    }

    /** One part for each position in a list. */
    public VBox rows(Supplier<? extends List<?>> list, IntFunction<Node> build) {
        return each(() -> IntStream.range(0, list.get().size()).boxed().toList(), build::apply);
    }

    /** One part for each key. Parts stay as long as the keys up to theirs do. */
    public <K> VBox each(Supplier<List<K>> keys, Function<K, Node> build) {
        VBox box = Views.column();
        List<Part<K>> parts = new ArrayList<>();
        watch(() -> Focus.keepIn(box, () -> {
            List<K> wanted = keys.get();
            int kept = 0;
            while (kept < Math.min(parts.size(), wanted.size())
                    && parts.get(kept).key().equals(wanted.get(kept))) {
                kept++;
            }
            parts.subList(kept, parts.size()).clear();
            box.getChildren().remove(kept, box.getChildren().size());
            for (K key : wanted.subList(kept, wanted.size())) {
                List<Runnable> outer = building;
                building = new ArrayList<>();
                try {
                    box.getChildren().add(build.apply(key));
                    parts.add(new Part<>(key, building));
                } finally {
                    building = outer;
                }
            }
            parts.forEach(part -> part.watchers().forEach(Runnable::run));
            Views.show(box, box.getChildren().stream().anyMatch(Node::isManaged));
        }));
        return box;
    }

    /** A column that takes no room while none of its parts does. */
    public VBox group(Node... parts) {
        VBox column = Views.column(parts);
        watch(() -> Views.show(column, column.getChildren().stream().anyMatch(Node::isManaged)));
        return column;
    }

    /** A label that is left out while it has no text. */
    public Label label(Supplier<String> text, String... styles) {
        Label label = Views.label("", styles);
        watch(() -> {
            label.setText(text.get());
            Views.show(label, !label.getText().isEmpty());
        });
        return label;
    }

    /** Small print that is left out while it has no text. */
    public Label hint(Supplier<String> text) {
        return label(text, "muted", "small", "wrap");
    }

    /** A part behind a heading that opens it. Whether it is open is remembered from one selection to the next. */
    public Node section(String title, boolean openAtFirst, Supplier<String> summary, Supplier<Node> content) {
        BooleanProperty open = openSections.computeIfAbsent(title, key -> new SimpleBooleanProperty(openAtFirst));
        FontIcon chevron = new FontIcon();
        Button heading = Views.styled(new Button(title, chevron), "heading-button");
        heading.setAccessibleText(title);
        heading.setMinWidth(Region.USE_PREF_SIZE);
        heading.setOnAction(event -> {
            open.set(!open.get());
            refresh();
        });
        watch(() -> {
            chevron.setIconCode(open.get() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
            heading.setAccessibleHelp(open.get() ? "Expanded" : "Collapsed");
        });
        return Views.styled(
                Views.column(Views.line(heading, Views.gap(), label(summary, "muted")), onlyIf(open::get, content)),
                "section");
    }

    /** One undo step. A refusal goes to the session's message. */
    public void edit(String label, Supplier<Model> change) {
        attempt(() -> commit(label, change.get()));
    }

    public <T> void set(String label, Lens<T> lens, T value) {
        edit(label, () -> lens.with(value));
    }

    public <T> void change(String label, Lens<T> lens, UnaryOperator<T> change) {
        edit(label, () -> lens.with(change.apply(lens.get())));
    }

    public void attempt(Runnable edit) {
        session.attempt(edit);
    }

    public void commit(String label, Model changed, Selection selected) {
        inOnePiece(() -> session.commit(label, changed, selected));
    }

    public void commit(String label, Model changed) {
        commit(label, changed, session.selection());
    }

    /** An edit after which what was known as {@code old} is known as {@code renamed}. */
    public void rename(String label, Model changed, Selection old, Selection renamed) {
        commit(label, changed, session.selection().equals(old) ? renamed : session.selection());
    }

    void type(String label, Object gesture, Model changed) {
        inOnePiece(() -> session.edit(label, gesture, old -> changed));
    }

    boolean isRefreshing() {
        return refreshing;
    }

    /** The model and the selection change one after the other, and the form is to see only the end of that. */
    private void inOnePiece(Runnable edit) {
        editing = true;
        try {
            edit.run();
        } finally {
            editing = false;
        }
        refresh();
    }

    private record Part<K>(K key, List<Runnable> watchers) {}
}
