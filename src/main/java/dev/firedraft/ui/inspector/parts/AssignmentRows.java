package dev.firedraft.ui.inspector.parts;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Views;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;

/**
 * A row for each value that a step writes, or that a grant demands.
 *
 * @param start what a newly chosen field is given
 * @param references the {@code $names} to offer
 */
public record AssignmentRows(
        Form form,
        Supplier<List<CollectionDef>> written,
        Supplier<List<FieldPath>> fields,
        Function<FieldPath, Assignment> start,
        Supplier<List<String>> references) {
    public static boolean takesList(Assignment assignment) {
        return assignment.transform() == Transform.ARRAY_UNION || assignment.transform() == Transform.ARRAY_REMOVE;
    }

    public Node build(Extras extras, String label, String name, Lens<List<Assignment>> lens) {
        Lens<List<Assignment>> values = lens.seenAs(list -> list, list -> {
            EditRefused.require(
                    list.stream().map(Assignment::field).distinct().count() == list.size(),
                    "That field has a value already.");
            return list;
        });
        Supplier<List<FieldPath>> free = () -> Lists.filter(
                fields.get(),
                path -> Lists.none(values.get(), value -> value.field().equals(path)));
        return Views.styled(
                extras.list(
                        label,
                        "",
                        name,
                        values,
                        () -> free.get().stream().findFirst().map(start),
                        value -> row(value, free)),
                "values");
    }

    private Node row(Lens<Assignment> assignment, Supplier<List<FieldPath>> free) {
        Lens<FieldPath> path = assignment.part(Assignment::field, (old, chosen) -> start.apply(chosen));
        Lens<Value> value = assignment.part(Assignment::value, Assignment::withValue);
        Lens<Transform> transform = assignment.part(Assignment::transform, (old, chosen) -> {
            Value by = chosen == Transform.INCREMENT ? new Value.Decimal(BigDecimal.ONE) : old.value();
            return new Assignment(old.field(), chosen, by);
        });
        Supplier<Optional<Field>> field = () -> FieldChoices.find(written.get(), path.get());
        Supplier<Optional<Field>> operand = () -> switch (transform.get()) {
            case SET -> field.get();
            case INCREMENT -> Optional.of(Field.of("", FieldType.DOUBLE));
            case ARRAY_UNION, ARRAY_REMOVE -> field.get().map(Field::element);
        };
        Supplier<List<Transform>> suited = () -> Lists.filter(
                List.of(Transform.values()),
                one -> field.get().map(known -> suits(one, known.type())).orElse(true));
        Supplier<ValueBoxes.Wanted> wanted =
                () -> new ValueBoxes.Wanted(operand.get(), takesList(assignment.get()), Optional.of(references));
        return Views.flow(
                Pickers.field(form, "Written field", path, () -> Lists.insert(free.get(), 0, path.get())),
                Views.styled(Pickers.one(form, "How it changes", transform, suited, AssignmentRows::text), "code"),
                ValueBoxes.box(form, "Written value", value, wanted).snug());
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
