package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/** The fields that a write changes, and the values that matter. */
record WriteRows(Form form, StepRows step, Lens<Step.Write> write) {

    static boolean takesList(Assignment assignment) {
        return assignment.transform() == Transform.ARRAY_UNION || assignment.transform() == Transform.ARRAY_REMOVE;
    }

    Node build(Extras extras) {
        if (write.get().kind() == Step.WriteKind.DELETE
                && write.get().namedFields().isEmpty()) {
            return form.group();
        }
        Lens<List<Assignment>> values = write.part(Step.Write::values, (old, list) -> {
            if (list.stream().map(Assignment::field).distinct().count() < list.size()) {
                throw new EditRefused("This step already gives that field a value.");
            }
            return old.withValues(list);
        });
        Lens<List<FieldPath>> fields = write.part(Step.Write::fields, Step.Write::withFields);
        Supplier<Optional<Assignment>> next =
                () -> unassigned().stream().findFirst().map(this::start);
        return form.group(
                step.fields(extras, "fields", "Fields that change", fields, () -> FieldChoices.all(step.touched())),
                extras.list("set", "", "Value of a field", values, next, this::assignment));
    }

    private List<FieldPath> unassigned() {
        List<FieldPath> assigned = Lists.map(write.get().values(), Assignment::field);
        return Lists.filter(FieldChoices.all(step.touched()), path -> !assigned.contains(path));
    }

    private Assignment start(FieldPath path) {
        return new Assignment(path, Transform.SET, QueryChoices.parameter(path));
    }

    private Node assignment(Lens<Assignment> assignment) {
        Lens<FieldPath> path = assignment.part(Assignment::field, (old, chosen) -> start(chosen));
        Lens<Value> value =
                assignment.part(Assignment::value, (old, typed) -> new Assignment(old.field(), old.transform(), typed));
        Lens<Transform> transform = assignment.part(Assignment::transform, (old, chosen) -> {
            Value by = chosen == Transform.INCREMENT ? new Value.Decimal(BigDecimal.ONE) : old.value();
            return new Assignment(old.field(), chosen, by);
        });
        Supplier<Optional<Field>> field = () -> FieldChoices.find(step.touched(), path.get());
        Supplier<Optional<Field>> operand = () -> switch (transform.get()) {
            case SET -> field.get();
            case INCREMENT -> Optional.of(Field.of("", FieldType.DOUBLE));
            case ARRAY_UNION, ARRAY_REMOVE -> field.get().map(Field::element);
        };
        Supplier<List<Transform>> suited = () -> Lists.filter(
                List.of(Transform.values()),
                one -> field.get().map(known -> suits(one, known.type())).orElse(true));
        return Views.flow(
                Pickers.field(form, "Written field", path, () -> Lists.insert(unassigned(), 0, path.get())),
                Views.styled(Pickers.one(form, "How it changes", transform, suited, WriteRows::text), "code"),
                step.value("Written value", value, operand, () -> takesList(assignment.get())));
    }

    private static boolean suits(Transform transform, FieldType type) {
        return switch (transform) {
            case SET -> true;
            case INCREMENT -> type.isNumber();
            case ARRAY_UNION, ARRAY_REMOVE -> type == FieldType.ARRAY;
        };
    }

    private static String text(Transform transform) {
        return transform == Transform.SET ? "=" : Words.of(transform);
    }
}
