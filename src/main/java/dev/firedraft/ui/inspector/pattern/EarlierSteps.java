package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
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
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;

/** What ties one step to the steps before it: their results, running once for each, and its own name. */
final class EarlierSteps {
    private final Form form;
    private final Lens<AccessPattern> pattern;
    private final int position;

    EarlierSteps(Form form, Lens<AccessPattern> pattern, int position) {
        this.form = form;
        this.pattern = pattern;
        this.position = position;
    }

    /** The caller, the pattern's parameters, and the fields of what earlier steps read. */
    List<String> references() {
        Stream<String> results = reads().stream()
                .flatMap(earlier -> Lists.append(FieldChoices.all(touched(earlier)), FieldPath.DOCUMENT_NAME).stream()
                        .map(field -> id(earlier) + "." + field));
        return Stream.of(Stream.of("uid"), PatternEdits.parametersOf(pattern.get()).stream(), results)
                .flatMap(names -> names)
                .map(name -> "$" + name)
                .toList();
    }

    Node forEach(Extras extras, Lens<Step> step) {
        return extras.rowIfAny(
                "for each",
                "Once for each result of a step",
                step.part(each -> each.common().forEach(), this::repeated).unless(""),
                () -> reads().stream().reduce((first, second) -> second).map(this::id),
                chosen -> Views.flow(Pickers.one(
                        form, "For each result of", chosen, () -> Lists.map(reads(), this::id), this::describe)));
    }

    Node name(Extras extras) {
        Lens<String> id = pattern.part(
                all -> all.allSteps().get(position).common().id(),
                (all, name) -> StepEdits.renameId(all, position, name));
        return extras.rowIfAny(
                "name",
                "Name, for later steps",
                id.unless(""),
                () -> Optional.of(id(position)),
                name -> Views.flow(TextBox.onEnter(form, "Step name", name, Codec.NAME)
                        .styled("code")
                        .snug()));
    }

    private List<Integer> reads() {
        List<Step> steps = pattern.get().allSteps();
        return IntStream.range(0, position)
                .filter(earlier -> steps.get(earlier) instanceof Step.Query || steps.get(earlier) instanceof Step.Get)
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
        return reads().stream()
                .filter(earlier -> id(earlier).equals(id))
                .map(earlier -> "result of step " + (earlier + 1))
                .findFirst()
                .orElse(id);
    }

    /** Each wildcard that a result can fill, by its own id or by a reference, is bound to it unless it is bound already. */
    private Step repeated(Step step, String id) {
        Map<String, Value> bindings = new LinkedHashMap<>(step.common().bindings());
        List<CollectionDef> results = reads().stream()
                .filter(earlier -> id(earlier).equals(id))
                .flatMap(earlier -> touched(earlier).stream())
                .toList();
        List<String> segments = step.target().map(PathTemplate::segments).orElse(List.of());
        for (int i = 1; i < segments.size(); i += 2) {
            String segment = segments.get(i);
            if (PathTemplate.isWildcard(segment)) {
                form.catalog()
                        .document(new PathTemplate(segments.subList(0, i + 1)))
                        .flatMap(wanted -> pointerTo(wanted, results))
                        .ifPresent(field -> bindings.putIfAbsent(
                                PathTemplate.wildcardName(segment), new Value.StepResult(id, field)));
            }
        }
        return step.withCommon(step.common().withForEach(id).withBindings(Collections.unmodifiableMap(bindings)));
    }

    private Optional<FieldPath> pointerTo(CollectionDef wanted, List<CollectionDef> results) {
        if (results.contains(wanted)) {
            return Optional.of(FieldPath.DOCUMENT_NAME);
        }
        return FieldChoices.where(
                        results,
                        field ->
                                field.target().flatMap(form.catalog()::document).equals(Optional.of(wanted)))
                .stream()
                .findFirst();
    }
}
