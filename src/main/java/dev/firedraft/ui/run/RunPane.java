package dev.firedraft.ui.run;

import atlantafx.base.theme.Styles;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Datums;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.ValueText;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs a pattern on the sample data, a step at a time. */
public final class RunPane extends BorderPane {
    private static final int MOST_CHOICES = 30;
    private final SandboxState state;
    private final RunViewModel view;
    private final VBox top = new VBox();
    private final HBox pickers = Views.line();
    private final FlowPane parameters = Views.styled(Views.flow(), "parameters");
    private final Button step;
    private final Button play;
    private final Label total = Nodes.firmLabel("", "pane-title");
    private final VBox stages = Nodes.vbox("page");
    private final ScrollPane scroll = Controls.scroll(stages);
    private @Nullable Sandbox followed;

    public RunPane(SandboxState state) {
        this.state = state;
        view = new RunViewModel(state);
        Controls.style(this, "run", "run.css");
        getStyleClass().add("form");
        step = Controls.button("Step", view::step);
        play = Views.styled(Controls.button("Run", view::play), Styles.ACCENT);
        pickers.setMinWidth(0);
        total.setAccessibleText("Billed so far");
        Nodes.append(
                top, Nodes.hbox("pane-bar", Views.grow(pickers), total, step, play, state.resetButton()), parameters);
        setMinSize(0, 0);
        state.follow(this, sandbox -> {
            view.restart(!sandbox.equals(followed));
            followed = sandbox;
        });
        state.session().selectionProperty().subscribe(view::followSelection);
        view.run.subscribe(run -> {
            setTop(run.isPresent() ? top : null);
            setCenter(run.isPresent() ? scroll : withoutRun());
            run.ifPresent(this::showCall);
            showStages();
        });
        view.done.subscribe(this::showStages);
    }

    private Node withoutRun() {
        return state.session().model().patterns().isEmpty()
                ? Controls.empty("Add an access pattern, and run it here on the sample data.")
                : Controls.waiting();
    }

    private void showCall(Run run) {
        Session session = state.session();
        Persona persona = view.persona(run);
        Function<Persona, String> words = one -> one.equals(persona)
                        && one.uid() == null
                        && run.client().signedIn()
                        && !one.actor().isServer()
                ? state.nameOf(run.client().uid())
                        + (one.actor() instanceof Actor.InRole role ? ", " + role.role() : "")
                : state.nameOf(one);
        pickers.getChildren()
                .setAll(
                        Controls.picker(
                                "Pattern to run",
                                new SimpleObjectProperty<>(run.pattern().name()),
                                () -> Lists.map(session.model().patterns(), AccessPattern::name),
                                name -> name,
                                name -> session.select(new Selection.OfPattern(name))),
                        Nodes.firmLabel("as", "muted"),
                        Controls.picker(
                                "Caller of the run",
                                new SimpleObjectProperty<>(persona),
                                view::personas,
                                words,
                                view::runAs));
        parameters
                .getChildren()
                .setAll(new TreeMap<>(run.parameters())
                        .entrySet().stream()
                                .map(entry -> parameter(run, entry.getKey(), entry.getValue()))
                                .toList());
        Views.show(parameters, !run.parameters().isEmpty());
    }

    private Node parameter(Run run, String name, Datum value) {
        TextField box = Views.styled(
                new TextField(
                        value instanceof Datum.Text text
                                ? text.value()
                                : DatumJson.of(value).toString()),
                "code");
        box.setAccessibleText("Value of " + name);
        box.setPrefColumnCount(Math.min(22, Math.max(6, box.getLength())));
        box.setOnAction(event -> state.session()
                .attempt(() -> view.set(
                        name,
                        value instanceof Datum.Text
                                ? new Datum.Text(box.getText().strip())
                                : Datums.of(ValueText.LITERAL.parse(box.getText()), reference -> Optional.empty())
                                        .orElseThrow())));
        HBox line = Views.line(Nodes.firmLabel(name, "code", "muted"), Views.legible(box, box.textProperty()));
        List<Document> choices = run.pattern().allSteps().stream()
                .flatMap(one -> one.target().stream())
                .filter(path -> path.wildcards().contains(name))
                .limit(1)
                .flatMap(path -> run.before().matching(path.upTo(path.segments().indexOf("{" + name + "}"))).stream())
                .limit(MOST_CHOICES)
                .toList();
        if (!choices.isEmpty()) {
            DocumentSchema schema = state.sandbox().orElseThrow().schema();
            Nodes.append(
                    line,
                    Menus.more(
                            "Choose " + name,
                            () -> Lists.map(
                                    choices,
                                    document -> Menus.item(
                                            document.path().id() + "  "
                                                    + StringUtils.abbreviate(DatumWords.title(schema, document), 40),
                                            () -> view.set(
                                                    name,
                                                    new Datum.Text(
                                                            document.path().id()))))));
        }
        return line;
    }

    private void showStages() {
        view.run.get().ifPresent(run -> {
            int done = Math.min(view.done.get(), run.events().size());
            DocumentSchema schema = state.sandbox().orElseThrow().schema();
            List<Stage> all = Stage.allOf(run);
            stages.getChildren()
                    .setAll(Lists.map(all, stage -> new StageCard(state, schema, stage).build(stage.end() <= done)));
            run.notes().forEach(note -> stages.getChildren().add(Views.hint(note)));
            total.setText(done == 0 ? "" : run.billed(done).brief());
            step.setDisable(view.isFinished());
            play.setText(done > 0 && view.isFinished() ? "Run Again" : "Run");
            Controls.reveal(
                    scroll,
                    stages.getChildren().isEmpty()
                            ? stages
                            : stages.getChildren()
                                    .get(Math.max(
                                            0,
                                            Lists.filter(all, stage -> stage.end() <= done)
                                                            .size()
                                                    - 1)));
        });
    }
}
