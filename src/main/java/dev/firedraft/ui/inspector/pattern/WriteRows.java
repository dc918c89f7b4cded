package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Step;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.inspector.parts.AssignmentRows;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;

/** The fields that a write changes, and the values that matter. */
record WriteRows(Form form, StepRows step, Lens<Step.Write> write) {
    Node build(Extras extras) {
        if (write.get().kind() == Step.WriteKind.DELETE
                && write.get().namedFields().isEmpty()) {
            return form.group();
        }
        Supplier<List<FieldPath>> all = () -> FieldChoices.all(step.touched());
        Function<FieldPath, Assignment> start =
                path -> new Assignment(path, Transform.SET, QueryChoices.parameter(path));
        return form.group(
                step.fields(
                        extras,
                        "fields",
                        "Fields that change",
                        write.part(Step.Write::fields, Step.Write::withFields),
                        all),
                new AssignmentRows(form, step::touched, all, start, step.references())
                        .build(
                                extras,
                                "set",
                                "Value of a field",
                                write.part(Step.Write::values, Step.Write::withValues)));
    }
}
