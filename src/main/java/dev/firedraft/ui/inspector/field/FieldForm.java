package dev.firedraft.ui.inspector.field;

import static dev.firedraft.ui.form.Views.column;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Dependents;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** One field, or an array's element, or a map's value. */
public final class FieldForm {
    private final Form form;
    private final FieldSelector selector;
    private final Supplier<FieldRef> ref;
    private final Lens<Field> field;

    public FieldForm(Form form, FieldSelector selector, Supplier<FieldRef> ref) {
        this.form = form;
        this.selector = selector;
        this.ref = ref;
        field = selector.lens(ref);
    }

    public Node build() {
        Button up = Views.styled(Views.link("", () -> selector.select(ref.get().parent())), "back");
        up.setAccessibleText("Back to what holds the field");
        form.watch(() -> up.setText("‹ " + holderText(ref.get().parent())));
        Button delete = Views.icon(Feather.TRASH_2, "Delete", () -> {});
        delete.setOnAction(event -> selector.delete(delete, ref.get()));
        boolean element = ref.get().isElement();
        Views.show(delete, !element);
        Node title = element ? Views.label("Each one", "title-text") : Frames.title(selector.nameBox(ref));
        Node description = Frames.description(form, field.part(Field::description, Field::withDescription));
        ShapeRows shape = new ShapeRows(form, selector, ref);
        Supplier<Optional<Extent>> bytes = () -> shape.measure().map(Sizes.Measure::bytes);
        Supplier<String> typical =
                () -> shape.measure().filter(Sizes.Measure::assumed).isPresent() ? "typical, assumed" : "typical";
        return Frames.page(
                Frames.head(Views.line(up, Views.gap(), delete), title, description),
                Frames.tiles(
                        Frames.tile(form, () -> bytes.get().map(Extent::typical).map(Figures::bytes), typical),
                        Frames.tile(
                                form,
                                "worst case",
                                () -> bytes.get().map(Extent::max).map(Figures::bytes))),
                shape.build(),
                new LifecycleRows(form, field, ref).build(),
                form.section(
                        "Rules and indexes",
                        true,
                        () -> "",
                        () -> Views.column(
                                flags(),
                                form.hint(() -> form.model().keptRules() == null
                                        ? ""
                                        : "These describe the data. Only the rules file enforces anything."))),
                form.section("Used by", false, () -> "", () -> form.label(this::dependents, "muted", "wrap")));
    }

    private String dependents() {
        List<String> all = Dependents.of(form.model(), ref.get());
        return all.isEmpty() ? "Nothing names this field." : String.join("\n", all);
    }

    private static String holderText(FieldRef holder) {
        List<String> names = new ArrayList<>(List.of(holder.collection().collectionId()));
        Optional.ofNullable(holder.variant()).ifPresent(names::add);
        names.addAll(Lists.filter(holder.path().segments(), segment -> !segment.isEmpty()));
        return String.join(" › ", names);
    }

    private Node flags() {
        Lens<Boolean> serverTime = flag(Flag.SERVER_TIME);
        Lens<Boolean> ttl = flag(Flag.TTL);
        return column(
                Pickers.check(form, "Optional: a document may lack it", flag(Flag.OPTIONAL)),
                Pickers.check(form, "May be null", flag(Flag.NULLABLE)),
                Pickers.check(form, "Cannot change once written", flag(Flag.IMMUTABLE)),
                Pickers.check(form, "May change although grants test it", flag(Flag.CHANGEABLE)),
                Pickers.check(form, "Only servers write it", flag(Flag.SERVER_ONLY)),
                form.onlyIf(() -> field.get().is(Flag.UNIQUE) || canBeUnique(), this::unique),
                form.onlyIf(
                        () -> field.get().type() == FieldType.TIMESTAMP || serverTime.get() || ttl.get(),
                        () -> column(
                                Pickers.check(form, "Is the server's time of the write", serverTime),
                                Pickers.check(form, "The document expires at this time (TTL)", ttl))),
                Pickers.check(form, "Indexed", flag(Flag.UNINDEXED).seenAs(set -> !set, indexed -> !indexed)));
    }

    private Lens<Boolean> flag(Flag flag) {
        return ShapeRows.flag(field, flag);
    }

    private boolean canBeUnique() {
        return Claims.canBeUnique(field.get())
                && !ref.get().collection().isSingleDocument()
                && !ref.get().path().segments().contains("");
    }

    private Node unique() {
        Supplier<Claims> claims = () -> new Claims(
                CollectionEdits.require(form.model(), ref.get().collection()),
                new PlacedField(ref.get().path(), field.get()));
        return column(
                Pickers.check(form, "Unique: no two documents share a value", flag(Flag.UNIQUE)),
                form.hint(() -> field.get().is(Flag.UNIQUE) && canBeUnique()
                        ? "Each value is claimed by a document of "
                                + claims.get().path().collectionId() + ", which is written in the same commit."
                        : ""));
    }
}
