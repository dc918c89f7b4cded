package dev.firedraft.ui.inspector.pattern;

import atlantafx.base.theme.Styles;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.edit.line.LineCompletion;
import dev.firedraft.edit.line.StepLine;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Completion;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.LineArea;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;

/** The boxes in which a pattern's steps are typed as lines. */
record StepLines(Form form, Lens<AccessPattern> pattern) {

    /** The line of the step at a position. */
    TextInputControl box(int position) {
        Supplier<Step> step = () -> pattern.get().allSteps().get(position);
        Lens<String> line = pattern.part(
                all -> StepLine.format(all.allSteps().get(position), form.catalog()),
                (all, typed) -> edited(all, position, typed));
        TextInputControl box = TextBox.wrapping(form, "Line of step " + (position + 1), line, Codec.NAME)
                .doubting(
                        typed -> StepLine.unknownName(StepLine.edit(step.get(), typed, form.catalog()), form.catalog())
                                .orElse(""))
                .styled("bare")
                .code();
        Completion.attachToLine(box, () -> completion(position));
        return box;
    }

    /** Adds what is typed as the last step, and is then ready for the next. */
    Node entry() {
        LineArea line = Views.styled(new LineArea(), "code");
        Label reason = Views.label("", "problem", "small", "wrap");
        Consumer<String> explain = problem -> {
            reason.setText(problem);
            line.setAccessibleHelp(problem);
            line.pseudoClassStateChanged(Styles.STATE_DANGER, !problem.isEmpty());
            Views.show(reason, !problem.isEmpty());
        };
        explain.accept("");
        line.setAccessibleText("New step");
        line.setPromptText("Type a step, then Enter");
        line.textProperty().addListener((property, before, text) -> explain.accept(""));
        line.addEventHandler(ActionEvent.ACTION, event -> {
            try {
                if (!line.getText().isBlank()) {
                    form.commit("Add a step", pattern.with(added(line.getText())));
                    line.clear();
                }
            } catch (EditRefused refused) {
                explain.accept(refused.reason());
            }
        });
        Completion.attachToLine(line, () -> completion(pattern.get().allSteps().size()));
        return Views.column(Views.line(Views.grow(Views.legible(line, line.textProperty()))), reason);
    }

    private AccessPattern added(String line) {
        Step step = StepLine.parse(line, form.catalog());
        AccessPattern longer = StepEdits.add(pattern.get(), step.withId("").withForEach(""));
        return placed(longer, longer.allSteps().size() - 1, step);
    }

    private AccessPattern edited(AccessPattern all, int position, String line) {
        Step step = StepLine.edit(all.allSteps().get(position), line, form.catalog());
        EditRefused.require(
                !(step instanceof Step.Atomic)
                        || StepEdits.groupOf(all, position).isEmpty(),
                "A transaction or a batch cannot lie inside another.");
        return placed(all, position, step);
    }

    /** Later steps follow a new name, and a new {@code for each} fills the wildcards that it can. */
    private AccessPattern placed(AccessPattern all, int position, Step step) {
        String source = step.common().forEach();
        boolean newLoop = !source.isEmpty()
                && !source.equals(all.allSteps().get(position).common().forEach());
        EarlierSteps earlier = new EarlierSteps(form, pattern, position);
        EditRefused.require(
                !newLoop || earlier.names().contains(source), "No earlier step that reads is called " + source + ".");
        AccessPattern renamed = StepEdits.renameId(all, position, step.id());
        return StepEdits.nameUsedSteps(
                StepEdits.replace(renamed, position, newLoop ? earlier.repeated(step, source) : step));
    }

    private LineCompletion completion(int position) {
        EarlierSteps earlier = new EarlierSteps(form, pattern, position);
        return new LineCompletion(form.catalog(), earlier.references(), earlier.names());
    }
}
