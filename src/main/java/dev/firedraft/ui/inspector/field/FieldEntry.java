package dev.firedraft.ui.inspector.field;

import dev.firedraft.edit.DefaultLimits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldNotation;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.SampleDocument;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Completion;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.GrowingArea;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The box in which new fields are typed one after another, and the place to paste a sample document. */
final class FieldEntry {
    private final Form form;
    private final Supplier<FieldRef> holder;
    private final TextField line = new TextField();
    private final TextArea sample = new GrowingArea(5);
    private final Label reason = Views.label("", "problem", "small", "wrap");

    FieldEntry(Form form, Supplier<FieldRef> holder) {
        this.form = form;
        this.holder = holder;
    }

    TextField line() {
        return line;
    }

    Node build() {
        line.setAccessibleText("New field");
        line.setPromptText("name: type, then Enter");
        line.setOnAction(event -> addTyped());
        line.textProperty().addListener((property, before, text) -> explain(""));
        Completion.attach(line, text -> QuickField.completions(form.model(), text), this::addTyped);
        sample.setAccessibleText("Sample document");
        sample.setPromptText("Paste a document as JSON, or a list of them");
        sample.textProperty().addListener((property, before, text) -> explain(""));
        VBox pasting = Views.column(Views.legible(Views.styled(sample, "code"), sample.textProperty()));
        pasting.getChildren().add(Frames.left(Views.link("Add its fields", () -> {
            if (attempt("Add the sample's fields", () -> withSample(sample.getText()))) {
                sample.clear();
                Views.show(pasting, false);
                line.requestFocus();
            }
        })));
        Views.show(pasting, false);
        explain("");
        return Views.column(
                Views.line(
                        Views.grow(Views.legible(Views.styled(line, "code"), line.textProperty())),
                        Views.icon(Feather.PLUS, "Add the field", this::addByButton),
                        Views.icon(Feather.CLIPBOARD, "Paste a sample document", () -> {
                            Views.show(pasting, !pasting.isVisible());
                            (pasting.isVisible() ? sample : line).requestFocus();
                        })),
                pasting,
                reason);
    }

    private void addByButton() {
        if (line.getText().isBlank()) {
            line.setText(Names.unique(
                    "field", name -> holder.get().child(name).find(form.model()).isPresent()));
        }
        addTyped();
    }

    private void addTyped() {
        String text = line.getText().strip();
        Supplier<Model> added =
                () -> text.matches("[{\\[].*") ? withSample(text) : FieldNotation.add(form.model(), holder.get(), text);
        if (!text.isEmpty() && attempt("Add a field", added)) {
            line.clear();
        }
    }

    private Model withSample(String json) {
        try {
            return FieldEdits.merge(
                    form.model(), holder.get(), Lists.map(SampleDocument.fields(json), DefaultLimits::of));
        } catch (FileProblem problem) {
            throw new EditRefused(String.valueOf(problem.getMessage()));
        }
    }

    private boolean attempt(String label, Supplier<Model> change) {
        try {
            form.commit(label, change.get());
            return true;
        } catch (EditRefused refused) {
            explain(refused.reason());
            return false;
        }
    }

    private void explain(String problem) {
        reason.setText(problem);
        line.setAccessibleHelp(problem);
        Views.show(reason, !problem.isEmpty());
    }
}
