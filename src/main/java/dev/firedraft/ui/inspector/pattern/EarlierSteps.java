package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.scene.Node;

/** What ties one step to the steps before it: their results, running once for each, and its own name. */
record EarlierSteps(Form form, Lens<AccessPattern> pattern, int position) {

    /** The caller, the pattern's parameters, and the fields of what earlier steps read. */
    List<String> references() {
        List<String> names = new ArrayList<>(List.of("uid"));
        names.addAll(PatternEdits.parametersOf(pattern.get()));
        for (int earlier : reads()) {
            List<FieldPath> fields = Lists.append(FieldChoices.all(touched(earlier)), FieldPath.DOCUMENT_NAME);
            fields.forEach(field -> names.add(id(earlier) + "." + field));
        }
        return Lists.map(names, name -> "$" + name);
    }

    /** What the earlier steps that read are called, or would be once they are used. */
    List<String> names() {
        return Lists.map(reads(), this::id);
    }

    Node forEach(Extras extras, Lens<Step> step) {
        return extras.rowIfAny(
                "for each",
                "Once for each result of a step",
                step.part(each -> each.common().forEach(), this::repeated).unless(""),
                () -> Lists.last(reads()).map(this::id),
                chosen -> Views.flow(Pickers.one(form, "For each result of", chosen, this::names, this::describe)));
    }

    Node name(Extras extras) {
        Lens<String> id = pattern.part(
                all -> all.allSteps().get(position).common().id(),
                (all, name) -> StepEdits.renameId(all, position, name));
        Function<Lens<String>, Node> box = name -> Views.flow(TextBox.onEnter(form, "Step name", name, Codec.NAME)
                .styled("code")
                .snug());
        return extras.rowIfAny("name", "Name, for later steps", id.unless(""), () -> Optional.of(id(position)), box);
    }

    private List<Integer> reads() {
        List<Step> steps = pattern.get().allSteps();
        return IntStream.range(0, position)
                .filter(earlier -> steps.get(earlier) instanceof Step.Read)
                .boxed()
                .toList();
    }

    private String id(int step) {
        return StepEdits.idFor(pattern.get(), step);
    }

    private List<CollectionDef> touched(int step) {
        return form.catalog().touchedBy(pattern.get().allSteps().get(step));
    }

    private String describe(String id) {
        int at = names().indexOf(id);
        return at < 0 ? id : "result of step " + (reads().get(at) + 1);
    }

    /** Each wildcard that a result can fill, by its own id or by a reference, is bound to it unless it is bound already. */
    Step repeated(Step step, String id) {
        Map<String, Value> bindings = new LinkedHashMap<>(step.common().bindings());
        List<Integer> named = Lists.filter(reads(), earlier -> id(earlier).equals(id));
        List<CollectionDef> results = Lists.flatMap(named, this::touched);
        PathTemplate path = step.target().orElse(new PathTemplate(List.of()));
        for (int at : Lists.filter(path.wildcardPositions(), one -> one % 2 == 1)) {
            String wildcard = FieldOrWildcard.at(path, at).name();
            form.catalog()
                    .document(path.upTo(at))
                    .flatMap(wanted -> pointerTo(wanted, results))
                    .ifPresent(field -> bindings.putIfAbsent(wildcard, new Value.StepResult(id, field)));
        }
        return step.withCommon(step.common().withForEach(id).withBindings(Collections.unmodifiableMap(bindings)));
    }

    private Optional<FieldPath> pointerTo(CollectionDef wanted, List<CollectionDef> results) {
        if (results.contains(wanted)) {
            return Optional.of(FieldPath.DOCUMENT_NAME);
        }
        Predicate<Field> points =
                field -> field.target().flatMap(form.catalog()::document).equals(Optional.of(wanted));
        return FieldChoices.where(results, points).stream().findFirst();
    }
}
