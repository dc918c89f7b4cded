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
import java.util.stream.Stream;
import javafx.scene.Node;

/** The fields that a write changes, and the values that matter. */
final class WriteRows {
    private final Form form;
    private final StepRows step;
    private final Lens<Step.Write> write;

    WriteRows(Form form, StepRows step, Lens<Step.Write> write) {
        this.form = form;
        this.step = step;
        this.write = write;
    }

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
        return form.group(
                step.fields(
                        extras,
                        "fields",
                        "Fields that change",
                        write.part(Step.Write::fields, Step.Write::withFields),
                        () -> FieldChoices.all(step.touched())),
                extras.list(
                        "set",
                        "",
                        "Value of a field",
                        values,
                        () -> unassigned().stream().findFirst().map(this::start),
                        this::assignment));
    }

    private List<FieldPath> unassigned() {
        List<FieldPath> assigned = Lists.map(write.get().values(), Assignment::field);
        return FieldChoices.all(step.touched()).stream()
                .filter(path -> !assigned.contains(path))
                .toList();
    }

    private Assignment start(FieldPath path) {
        return new Assignment(path, Transform.SET, QueryChoices.parameter(path));
    }

    private Node assignment(Lens<Assignment> assignment) {
        Lens<FieldPath> path = assignment.part(Assignment::field, (old, chosen) -> start(chosen));
        Lens<Value> value =
                assignment.part(Assignment::value, (old, typed) -> new Assignment(old.field(), old.transform(), typed));
        Lens<Transform> transform = assignment.part(
                Assignment::transform,
                (old, chosen) -> new Assignment(
                        old.field(),
                        chosen,
                        chosen == Transform.INCREMENT ? new Value.Decimal(BigDecimal.ONE) : old.value()));
        Supplier<Optional<Field>> field = () -> FieldChoices.find(step.touched(), path.get());
        return Views.flow(
                Pickers.field(form, "Written field", path, () -> Lists.insert(unassigned(), 0, path.get())),
                Views.styled(
                        Pickers.one(form, "How it changes", transform, () -> transforms(field.get()), WriteRows::text),
                        "code"),
                step.value(
                        "Written value",
                        value,
                        () -> switch (transform.get()) {
                            case SET -> field.get();
                            case INCREMENT -> Optional.of(Field.of("", FieldType.DOUBLE));
                            default -> field.get().map(Field::element);
                        },
                        () -> takesList(assignment.get())));
    }

    private static List<Transform> transforms(Optional<Field> field) {
        return Stream.of(Transform.values())
                .filter(transform -> field.isEmpty()
                        || switch (transform) {
                            case SET -> true;
                            case INCREMENT -> field.get().type().isNumber();
                            default -> field.get().type() == FieldType.ARRAY;
                        })
                .toList();
    }

    private static String text(Transform transform) {
        return transform == Transform.SET ? "=" : Words.of(transform);
    }
}
