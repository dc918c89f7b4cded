package dev.firedraft.ui.inspector.field;

import dev.firedraft.edit.Dependents;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Popups;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.session.Selection;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Selects fields. A selection names no variant, so this remembers which one's field was asked for. */
public final class FieldSelector {
    private final Form form;
    private @Nullable FieldRef asked;

    public FieldSelector(Form form) {
        this.form = form;
    }

    public Optional<FieldRef> selected() {
        if (!(form.session().selection() instanceof Selection.OfField field)) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.ofNullable(asked).filter(ref -> selectionOf(ref).equals(field)),
                        Stream.of(FieldRef.of(form.model(), field.collection(), field.field())))
                .filter(ref -> ref.find(form.model()).isPresent())
                .findFirst()
                .map(this::withForm);
    }

    /** What lies inside an alternative is shown in the form of the field that has the alternatives. */
    private FieldRef withForm(FieldRef ref) {
        FieldRef shown = ref;
        for (FieldRef above = ref.parent(); !above.isTop(); above = above.parent()) {
            if (FieldEdits.require(form.model(), above).type() == FieldType.ONE_OF) {
                shown = above;
            }
        }
        return shown;
    }

    /** The top of a document selects its collection. */
    void select(FieldRef ref) {
        asked = ref;
        form.session().select(selectionOf(ref));
    }

    TextBox<String> nameBox(Supplier<FieldRef> ref) {
        Lens<Field> field = lens(ref);
        return TextBox.onEnter(
                form, "Field name", () -> field.get().name(), Codec.NAME, name -> rename(ref.get(), name));
    }

    private void rename(FieldRef ref, String name) {
        Model renamed = FieldEdits.rename(form.model(), ref, name);
        FieldRef now = ref.parent().child(name);
        if (selected().equals(Optional.of(ref))) {
            asked = now;
        }
        form.rename("Rename the field", renamed, selectionOf(ref), selectionOf(now));
    }

    void delete(Node anchor, FieldRef ref) {
        Runnable delete = () -> form.rename(
                "Delete the field", FieldEdits.remove(form.model(), ref), selectionOf(ref), selectionOf(ref.parent()));
        Popups.confirmDelete(anchor, ref.path().last(), Dependents.of(form.model(), ref), () -> form.attempt(delete));
    }

    Lens<Field> lens(Supplier<FieldRef> ref) {
        return new Lens<>(
                () -> FieldEdits.require(form.model(), ref.get()),
                field -> FieldEdits.update(form.model(), ref.get(), old -> field));
    }

    private static Selection selectionOf(FieldRef ref) {
        return ref.isTop() ? Selection.of(ref.collection()) : new Selection.OfField(ref.collection(), ref.path());
    }
}
