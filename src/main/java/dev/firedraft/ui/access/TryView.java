package dev.firedraft.ui.access;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.run.Judgement;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Sandbox;
import dev.firedraft.run.TypedRequest;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Takes a caller, an operation and a document, and shows what the rules make of them. */
final class TryView extends BorderPane {
    private final SandboxState state;
    private final ObjectProperty<Persona> persona = new SimpleObjectProperty<>(Persona.SIGNED_OUT);
    private final ObjectProperty<Operation> operation = new SimpleObjectProperty<>(Operation.GET);
    private final TextField path = Views.styled(new TextField(), "code");
    private final TextArea body = Views.styled(new TextArea(), "code");
    private final Label caption = Views.label("", "section-name");
    private final VBox editor = Nodes.vbox("request-body", caption, body);
    private final Label answer = Nodes.firmLabel("", "chip");
    private final Label reason = Views.grow(Views.label("", "wrap"));
    private final CodeView rules = new CodeView(CodeView.Language.RULES).wrapping();
    private boolean filling;

    TryView(SandboxState state) {
        this.state = state;
        path.setAccessibleText("Path of the request");
        body.setAccessibleText("Document of the request");
        answer.setAccessibleText("Answer of the rules");
        rules.setAccessibleText("Rules that decide the request");
        VBox.setVgrow(body, Priority.ALWAYS);
        body.setMinHeight(0);
        editor.prefWidthProperty().bind(widthProperty().multiply(0.38));
        setTop(new VBox(
                Nodes.hbox(
                        "pane-bar",
                        Controls.picker(
                                "Caller of the request",
                                persona,
                                () -> state.sandbox().map(Sandbox::personas).orElse(List.of()),
                                state::nameOf,
                                persona::set),
                        Views.firm(Controls.picker(
                                "Operation of the request",
                                operation,
                                () -> List.of(Operation.values()),
                                Words::of,
                                this::choose)),
                        Views.grow(Views.legible(path, path.textProperty())),
                        Menus.more(
                                "Choose a collection",
                                () -> Lists.map(
                                        state.session().model().collections(),
                                        one -> Menus.item(one.path().toString(), () -> suggest(one.path()))))),
                Nodes.hbox("verdict", answer, reason)));
        setCenter(rules);
        setMinSize(0, 0);
        Views.legible(body, body.textProperty());
        state.follow(this, this::start);
        state.session().selectionProperty().subscribe(() -> {
            if (getScene() != null) {
                state.session().selection().collections().stream().findFirst().ifPresent(this::suggest);
            }
        });
        Stream.<Observable>of(persona, path.textProperty(), body.textProperty(), state.data())
                .forEach(changing -> changing.subscribe(this::judge));
    }

    private void start(Sandbox sandbox) {
        rules.setText(sandbox.rulesText());
        if (path.getText().isEmpty() || !sandbox.personas().contains(persona.get())) {
            persona.set(sandbox.personas().get(0));
            Lists.concat(
                            state.session().selection().collections(),
                            Lists.map(sandbox.schema().catalog().collections(), CollectionDef::path))
                    .stream()
                    .findFirst()
                    .ifPresent(this::suggest);
        }
        judge();
    }

    /** Keeps to the document in hand where the new operation can. */
    private void choose(Operation chosen) {
        operation.set(chosen);
        PathTemplate typed = PathTemplate.parse(path.getText().strip());
        PathTemplate documents = typed.namesDocuments() ? typed : typed.child("{id}");
        boolean same = chosen != Operation.CREATE
                && !state.data().get().matching(documents).isEmpty();
        suggest(same ? documents : documents.collection().child("{id}"));
    }

    private void suggest(PathTemplate documents) {
        Dataset data = state.data().get();
        state.sandbox()
                .flatMap(sandbox -> sandbox.suggest(persona.get(), operation.get(), documents, data))
                .ifPresent(request -> {
                    TypedRequest typed = TypedRequest.of(operation.get(), request, data);
                    filling = true;
                    path.setText(typed.path());
                    body.setText(typed.body());
                    filling = false;
                });
        judge();
    }

    private void judge() {
        TypedRequest typed = new TypedRequest(operation.get(), path.getText(), body.getText());
        setLeft(typed.hasBody() ? editor : null);
        caption.setText(
                operation.get() == Operation.LIST ? "Filters, as {\"field\": value}" : "The document as it is written");
        state.sandbox().filter(any -> !filling).ifPresent(sandbox -> {
            try {
                Judgement judgement = sandbox.judge(
                        persona.get(),
                        typed.read(sandbox.schema(), state.data().get()),
                        state.data().get());
                switch (judgement.answer()) {
                    case ALLOWED -> say("allowed", "success", judgement.reason());
                    case DENIED -> say("refused", "danger", judgement.reason());
                    case UNKNOWN -> say("unknown", "warning", judgement.reason());
                }
                rules.light(
                        Lists.found(judgement.deciding(), Term::range),
                        judgement.answer() == Decision.Answer.ALLOWED ? "holds" : "fails");
            } catch (EditRefused wrong) {
                say("not sent", "neutral", wrong.reason());
                rules.light(List.of(), "");
            }
        });
    }

    private void say(String word, String style, String why) {
        answer.setText(word);
        answer.getStyleClass().setAll("label", "chip", style);
        reason.setText(DatumWords.brief(why));
    }
}
