package dev.firedraft.ui.snippets;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.Snippet;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The code of the selected pattern, or of the triggers of the selected collection or field, to read and copy. */
public final class CodePane extends BorderPane {
    private record Made(Snippet snippet, String code) {}

    private final Session session;
    private final CodeView code = new CodeView(CodeView.Language.TYPESCRIPT);
    private final Label nothing = Views.styled(Nodes.remark(""), "nothing");
    private final Label library = Nodes.firmLabel("", "chip", "accent");
    private final Label others = Nodes.firmLabel("", "muted");
    private final MenuButton chooser = Menus.button("Pattern or trigger", this::choices);
    private final BooleanProperty canCopy = new SimpleBooleanProperty();
    private final LatestOnly<Made> maker = new LatestOnly<>(this::show);

    private List<Snippet> all = List.of();
    private List<Snippet> selected = List.of();
    /** The title of what was taken from the list, until the selection moves on. */
    private @Nullable String picked;

    private @Nullable Snippet wanted;

    public CodePane(Session session) {
        this.session = session;
        Nodes.style(this, "snippets", "snippets.css");
        code.setAccessibleText("Generated code");
        chooser.setMinWidth(0);
        Views.tip(chooser, chooser::getText);
        Button copy =
                Views.firm(CommandControls.button(new Command("Copy the code", this::copy).when(canCopy), "Copy"));
        setTop(Nodes.hbox("pane-bar", chooser, others, Views.gap(), library, copy));
        setMinSize(0, 0);
        Reviews.whileShowing(session, this, review -> follow());
        session.selectionProperty().subscribe(() -> {
            picked = null;
            follow();
        });
        session.onOpen(() -> picked = null);
        sceneProperty().subscribe(this::follow);
    }

    @Override
    public void requestFocus() {
        (code.equals(getCenter()) ? code : chooser).requestFocus();
    }

    private void follow() {
        if (getScene() == null) {
            return;
        }
        Analysis analysis = session.review().analysis();
        Selection selection = session.selection();
        all = Snippet.allOf(analysis.schema());
        selected = Lists.filter(all, snippet -> belongsTo(selection, snippet));
        List<Snippet> fitting = selected.isEmpty() && selection.collections().isEmpty() ? all : selected;
        Snippet snippet = Lists.first(all, one -> one.title().equals(picked))
                .or(() -> fitting.stream().findFirst())
                .orElse(null);
        wanted = snippet;
        // Until the new code is there, Copy would take that of something else.
        canCopy.set(snippet != null && snippet.title().equals(chooser.getText()));
        if (snippet == null) {
            showNothing();
        } else {
            maker.submit(() -> new Made(snippet, snippet.code(analysis)));
        }
    }

    private static boolean belongsTo(Selection selection, Snippet snippet) {
        return selection.match(
                none -> false,
                some -> snippet instanceof Snippet.Trigger trigger
                        && Lists.any(some.paths(), path -> trigger.concerns(path, null)),
                field -> snippet instanceof Snippet.Trigger trigger
                        && trigger.concerns(field.collection(), field.field()),
                pattern -> snippet.title().equals(pattern.name()),
                note -> false);
    }

    private void show(Made made) {
        Snippet snippet = made.snippet();
        if (wanted == null || !snippet.title().equals(wanted.title())) {
            return;
        }
        if (!snippet.title().equals(chooser.getText())) {
            code.startAtTop();
        }
        chooser.setText(snippet.title());
        library.setText(snippet.library());
        Views.show(library, true);
        int position = Lists.map(selected, Snippet::title).indexOf(snippet.title());
        others.setText(selected.size() > 1 && position >= 0 ? (position + 1) + " of " + selected.size() : "");
        code.setText(made.code());
        canCopy.set(true);
        setCenter(code);
    }

    private void showNothing() {
        chooser.setText("Choose a pattern or a trigger");
        others.setText("");
        Views.show(library, false);
        nothing.setText(
                all.isEmpty()
                        ? "Add an access pattern, and its function is shown here. So is each trigger that the design needs."
                        : "What is selected sets off no trigger, and none keeps it. Select an access pattern to see its function.");
        setCenter(nothing);
    }

    private List<MenuItem> choices() {
        List<Snippet.Trigger> near = Lists.ofType(selected, Snippet.Trigger.class);
        List<MenuItem> items = new ArrayList<>();
        addGroup(items, "Triggers of the selection", near);
        addGroup(items, "Access patterns", Lists.ofType(all, Snippet.OfPattern.class));
        addGroup(
                items,
                near.isEmpty() ? "Triggers" : "Other triggers",
                Lists.filter(Lists.ofType(all, Snippet.Trigger.class), trigger -> !near.contains(trigger)));
        return items;
    }

    private void addGroup(List<MenuItem> items, String heading, List<? extends Snippet> snippets) {
        if (!snippets.isEmpty()) {
            List<MenuItem> group = Lists.map(
                    snippets, snippet -> Menus.ticked(snippet.title(), snippet.equals(wanted), () -> pick(snippet)));
            MenuItem name = Menus.disabled(Menus.item(heading, () -> {}), true);
            name.getStyleClass().add("group-name");
            CommandControls.addGroup(items, Lists.insert(group, 0, name));
        }
    }

    private void pick(Snippet snippet) {
        if (snippet instanceof Snippet.OfPattern) {
            session.select(new Selection.OfPattern(snippet.title()).within(session.model()));
        }
        picked = snippet.title();
        follow();
    }

    private void copy() {
        code.copyAll();
        session.say("Copied the code.");
    }
}
