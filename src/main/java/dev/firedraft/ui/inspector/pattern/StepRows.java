package dev.firedraft.ui.inspector.pattern;

import static dev.firedraft.ui.form.Views.flow;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Guesses;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;

/** The controls for what a step itself says, apart from its place in a pattern. */
public record StepRows(Form form, Lens<Step> step, Supplier<List<String>> references) {

    /** The accessible name of the first thing to fill in. */
    static String subjectName(StepKind kind) {
        if (kind.isGroup()) {
            return "+ Add a step inside";
        }
        return kind == StepKind.EFFECT ? "What happens" : "Path";
    }

    public MenuButton kindPicker(Supplier<List<StepKind>> kinds) {
        Lens<StepKind> kind = step.part(StepKind::of, (old, chosen) -> chosen.from(old, document()));
        return Pickers.one(form, "Kind of step", kind, kinds, StepKind::label);
    }

    /** The box for its path or, for an effect, for what happens. */
    public Node subject() {
        StepKind kind = StepKind.of(step.get());
        String name = subjectName(kind);
        Lens<PathTemplate> path = step.part(each -> each.target().orElseThrow(), StepRows::retyped);
        Lens<String> what =
                step.as(Step.Effect.class).part(Step.Effect::what, (old, text) -> new Step.Effect(text, old.common()));
        TextBox<?> box = switch (kind) {
            case EFFECT -> TextBox.live(form, name, what, Codec.NAME);
            case QUERY -> PathBoxes.collection(form, name, path);
            case GROUP_QUERY -> PathBoxes.group(form, name, path);
            default -> PathBoxes.document(form, name, path);
        };
        return box.wide();
    }

    /**
     * Keeps the value of every wildcard, since the path may be only half typed. One that the path still lacks in the end
     * has a row to remove it by, and one whose wildcard is only renamed follows.
     */
    private static Step retyped(Step step, PathTemplate typed) {
        PathTemplate old = step.target().orElseThrow();
        Map<String, Value> bindings = step.common().bindings();
        UnaryOperator<String> renamed = wildcard -> {
            int at = old.wildcards().indexOf(wildcard);
            if (at < 0 || typed.wildcards().contains(wildcard) || !old.shape().equals(typed.shape())) {
                return wildcard;
            }
            return bindings.containsKey(typed.wildcards().get(at))
                    ? wildcard
                    : typed.wildcards().get(at);
        };
        return Parts.onPath(step, typed)
                .withCommon(step.common().withBindings(Parts.entries(bindings, renamed, value -> value)));
    }

    public Node rows(Extras extras) {
        Lens<Step.Common> common = step.part(Step::common, Step::withCommon);
        Lens<Optional<Amount>> times = common.optional(Step.Common::times, Step.Common::withTimes);
        return form.group(
                ownRows(extras),
                bindings(extras, common.part(Step.Common::bindings, Step.Common::withBindings)),
                amount(extras, "times", "Several times", times, 2));
    }

    List<CollectionDef> touched() {
        return form.catalog().touchedBy(step.get());
    }

    Node value(String name, Lens<Value> value, Supplier<Optional<Field>> field, BooleanSupplier list) {
        Supplier<ValueBoxes.Wanted> wanted =
                () -> new ValueBoxes.Wanted(field.get(), list.getAsBoolean(), Optional.of(references));
        return ValueBoxes.box(form, name, value, wanted).snug();
    }

    Node amount(Extras extras, String label, String name, Lens<Optional<Amount>> lens, int start) {
        Function<Lens<Amount>, Node> box =
                amount -> flow(AmountBoxes.required(form, name, amount).snug());
        return extras.row(label, name, lens, Amount.of(start), box);
    }

    /** The document's name alone says that the screen needs no field. */
    Node uses(Extras extras, Lens<List<FieldPath>> lens) {
        Supplier<List<FieldPath>> choices = () -> Lists.append(FieldChoices.all(touched()), FieldPath.DOCUMENT_NAME);
        return fields(extras, "uses", "Fields that the screen uses", lens, choices);
    }

    Node fields(
            Extras extras, String label, String name, Lens<List<FieldPath>> lens, Supplier<List<FieldPath>> choices) {
        Supplier<Optional<List<FieldPath>>> start =
                () -> choices.get().stream().findFirst().map(List::of);
        Function<Lens<List<FieldPath>>, Node> picker = list -> flow(Pickers.fields(form, name, list, choices));
        return extras.rowIfAny(label, name, lens.unless(List.of()), start, picker);
    }

    /** A row that is there or not, and has nothing to fill in. */
    Node flag(Extras extras, String label, String text, String name, Lens<Boolean> lens) {
        return extras.row(label, name, lens.unless(false), true, set -> Views.grow(Views.label(text)));
    }

    Node listen(Extras extras, Lens<Optional<Step.Listen>> lens) {
        return extras.row("listen", "Listen for changes", lens, Step.Listen.PLAIN, listen -> {
            Lens<Optional<Amount>> minutes = listen.optional(Step.Listen::minutes, Step.Listen::withMinutes);
            Lens<Optional<Amount>> changes = listen.optional(Step.Listen::changes, Step.Listen::withChanges);
            Lens<Optional<Amount>> reconnects = listen.optional(Step.Listen::reconnects, Step.Listen::withReconnects);
            return flow(
                    counted("Minutes open", minutes, Guesses.MARK + Defaults.LISTEN_MINUTES, "minutes"),
                    counted("Changes a call", changes, "auto", "changes"),
                    counted("Reconnects a call", reconnects, "0", "reconnects"));
        });
    }

    private Node counted(String name, Lens<Optional<Amount>> lens, String unstated, String unit) {
        return Views.line(AmountBoxes.optional(form, name, lens, () -> unstated).snug(), Views.label(unit, "muted"));
    }

    private Node ownRows(Extras extras) {
        return step.get()
                .match(
                        get -> getRows(extras, step.as(Step.Get.class)),
                        query -> new QueryRows(form, this, step.as(Step.Query.class)).build(extras),
                        write -> new WriteRows(form, this, step.as(Step.Write.class)).build(extras),
                        atomic -> form.group(),
                        effect -> form.group());
    }

    private Node getRows(Extras extras, Lens<Step.Get> get) {
        Lens<Boolean> missing = get.part(Step.Get::expectMissing, Step.Get::withExpectMissing);
        return form.group(
                flag(extras, "expect", "no such document", "Expect it to be missing", missing),
                listen(extras, get.optional(Step.Get::listen, Step.Get::withListen)),
                uses(extras, get.part(Step.Get::uses, Step.Get::withUses)));
    }

    private Node bindings(Extras extras, Lens<Map<String, Value>> bindings) {
        VBox rows = form.each(() -> bindings.get().keySet().stream().sorted().toList(), wildcard -> {
            Lens<Optional<Value>> bound = Lens.entry(bindings, wildcard);
            Optional<Field> id = Optional.of(Field.of("", FieldType.STRING));
            Node value = value("Value of " + wildcard, Lens.present(bound), () -> id, () -> false);
            Node editor = flow(Views.label(wildcard + " =", "code", "small"), value);
            return extras.removable("with", "The value of " + wildcard, editor, () -> bound.with(Optional.empty()));
        });
        extras.offerEach(() -> step.get().target().stream()
                .flatMap(path -> path.wildcards().stream())
                .filter(wildcard -> !bindings.get().containsKey(wildcard))
                .map(wildcard -> Menus.item("Value for {" + wildcard + "}", () -> {
                    form.set("Bind a wildcard", Lens.entry(bindings, wildcard), Optional.of(new Value.Caller()));
                    Focus.last(rows, "Value of " + wildcard);
                })));
        return rows;
    }

    /** The step's documents, under the wildcard names that it uses itself. */
    private PathTemplate document() {
        Optional<PathTemplate> own = step.get().target();
        Optional<PathTemplate> declared =
                touched().stream().map(CollectionDef::path).findFirst();
        if (own.isEmpty() || StepKind.of(step.get()) == StepKind.GROUP_QUERY) {
            return declared.orElseGet(() -> PathBoxes.first(form));
        }
        return own.get().namesDocuments()
                ? own.get()
                : own.get().child(declared.map(PathTemplate::lastSegment).orElse("{id}"));
    }
}
