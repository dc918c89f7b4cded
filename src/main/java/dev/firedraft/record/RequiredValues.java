package dev.firedraft.record;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Rules can demand a filter such as {@code published == true}, which a parameter would not pass. Such a value is put
 * back, where every run had it and the design itself spells it out.
 */
final class RequiredValues {
    private final Analysis design;
    private final Supplier<String> designText;
    private final Map<SeenShape, Map<String, Value>> constants = new HashMap<>();

    RequiredValues(Analysis design) {
        this.design = design;
        designText = Suppliers.memoize(() -> ModelFiles.text(design.model())
                + Optional.ofNullable(design.model().keptRules())
                        .map(KeptRules::text)
                        .orElse(""));
    }

    /** @param values those of one run, by their parameters */
    void add(SeenShape shape, Map<String, Value> values) {
        constants
                .computeIfAbsent(shape, first -> new TreeMap<>(Maps.filterValues(values, this::isStated)))
                .entrySet()
                .retainAll(values.entrySet());
    }

    private boolean isStated(Value value) {
        return !(value instanceof Value.Text text)
                || Stream.of("\"", "'").anyMatch(quote -> designText.get().contains(quote + text.value() + quote));
    }

    AccessPattern in(AccessPattern pattern) {
        return pattern.withSteps(Lists.map(
                pattern.steps(), step -> step instanceof Step.Query query ? in(pattern, query) : step));
    }

    private Step.Query in(AccessPattern pattern, Step.Query query) {
        Map<String, Value> needed =
                new TreeMap<>(constants.getOrDefault(SeenShape.of(pattern.actor(), query), Map.of()));
        if (needed.isEmpty() || isDenied(pattern, StepMaker.with(query, needed))) {
            return query;
        }
        for (String name : List.copyOf(needed.keySet())) {
            if (!isDenied(pattern, StepMaker.with(query, Maps.filterKeys(needed, other -> !other.equals(name))))) {
                needed.remove(name);
            }
        }
        return StepMaker.with(query, needed);
    }

    private boolean isDenied(AccessPattern pattern, Step.Query query) {
        return design.judge().judge(pattern.withSteps(List.of(query))).get(0).verdict() == StepAccess.Verdict.DENIED;
    }
}
