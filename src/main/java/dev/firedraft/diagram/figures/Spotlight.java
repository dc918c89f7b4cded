package dev.firedraft.diagram.figures;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.diagram.Edge;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The cards and lines that one access pattern uses, with what each step costs there. */
public final class Spotlight {
    public static final Spotlight NONE = new Spotlight("");

    private record Arrival(Edge.Kind kind, PathTemplate card) {}

    private final Map<PathTemplate, Map<Integer, Usage>> stepsByCard = new LinkedHashMap<>();
    private final Set<Edge.End> followed = new HashSet<>();
    private final Set<Arrival> flows = new HashSet<>();

    private final String pattern;

    private Spotlight(String pattern) {
        this.pattern = pattern;
    }

    /** Steps are numbered as the inspector and the findings number them, with those inside a transaction or a batch. */
    public static Spotlight on(PatternEstimate pattern, Catalog catalog) {
        Spotlight spotlight = new Spotlight(pattern.pattern().name());
        for (int i = 0; i < pattern.steps().size(); i++) {
            StepEstimate step = pattern.steps().get(i);
            spotlight.charge(i + 1, step, catalog);
            spotlight.follow(step.step(), pattern);
        }
        return spotlight;
    }

    /** Its name; empty for none. */
    public String pattern() {
        return pattern;
    }

    public Set<PathTemplate> cards() {
        return Collections.unmodifiableSet(stepsByCard.keySet());
    }

    /** {@code 2 · 20 reads}, or {@code 1, 3 · 1 R · 2 W} where there is more to say. */
    public Optional<String> label(PathTemplate card) {
        return Optional.ofNullable(stepsByCard.get(card)).map(steps -> {
            Usage usage =
                    steps.values().stream().reduce(Usage.NONE, Usage::plus).with(Metric.INVOCATIONS, 0);
            String numbers = steps.keySet().stream().map(String::valueOf).collect(joining(", "));
            return numbers + " · " + (usage.describe().contains(", ") ? usage.brief() : usage.describe());
        });
    }

    public boolean lights(Edge edge) {
        PathTemplate to = edge.to().card();
        boolean used = edge.kind() == Edge.Kind.REFERENCE
                ? followed.contains(edge.from()) && cards().contains(to)
                : flows.contains(new Arrival(edge.kind(), to));
        return used && cards().contains(edge.from().card());
    }

    private void charge(int number, StepEstimate step, Catalog catalog) {
        step.collections().forEach(path -> add(path, number, Usage.NONE));
        for (Charge charge : step.charges()) {
            PathTemplate card = Implied.cardOf(charge.collection(), catalog);
            add(card, number, charge.typical());
            switch (charge.cause()) {
                case COPY -> flows.add(new Arrival(Edge.Kind.COPY, card));
                case COUNTER -> flows.add(new Arrival(Edge.Kind.COUNTER, card));
                case FAN_OUT -> flows.add(new Arrival(Edge.Kind.FAN_OUT, card));
                default -> {}
            }
        }
    }

    private void add(PathTemplate card, int number, Usage usage) {
        stepsByCard.computeIfAbsent(card, path -> new TreeMap<>()).merge(number, usage, Usage::plus);
    }

    private void follow(Step step, PatternEstimate pattern) {
        for (Value value : step.common().bindings().values()) {
            if (value instanceof Value.StepResult result) {
                FieldPath field = result.field().isDocumentName() ? null : result.field();
                pattern.steps().stream()
                        .filter(earlier -> earlier.step().common().id().equals(result.stepId()))
                        .flatMap(earlier -> earlier.collections().stream())
                        .forEach(card -> followed.add(new Edge.End(card, field)));
            }
        }
    }
}
