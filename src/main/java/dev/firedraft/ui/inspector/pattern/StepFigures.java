package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;

/** What the analysis says about one step: its usage, its index, the rules' verdict and the writes that it sets off. */
record StepFigures(Form form, Supplier<Optional<StepEstimate>> estimate) {
    private static final Map<IndexMode.Plain, String> MARKS =
            Map.of(IndexMode.Plain.ASCENDING, "↑", IndexMode.Plain.DESCENDING, "↓", IndexMode.Plain.CONTAINS, "∋");

    private record Chip(String text, String tone) {}

    Label usage() {
        return form.label(
                () -> estimate.get()
                        .map(step -> step.usage().with(Metric.INVOCATIONS, 0))
                        .filter(usage -> usage.reads() + usage.writes() + usage.deletes() > 0)
                        .map(usage -> usage.describe().length() > 11 ? usage.brief() : usage.describe())
                        .orElse(""),
                "muted");
    }

    Node chips() {
        FlowPane flow = Views.flow();
        List<Chip> shown = new ArrayList<>();
        form.watch(() -> {
            List<Chip> chips = estimate.get().map(this::chipsOf).orElse(List.of());
            if (!chips.equals(shown)) {
                shown.clear();
                shown.addAll(chips);
                flow.getChildren().setAll(Lists.map(chips, chip -> {
                    Label label = Views.label(chip.text(), "chip", chip.tone(), "wrap");
                    label.maxWidthProperty().bind(flow.widthProperty());
                    return label;
                }));
            }
        });
        return flow;
    }

    Node notes() {
        Supplier<List<String>> derived = () -> estimate.get().stream()
                .flatMap(known -> known.charges().stream())
                .filter(charge -> charge.cause().isDerived())
                .map(charge -> "↳ " + charge.describe())
                .toList();
        Supplier<Optional<StepAccess>> allowed = () -> estimate.get()
                .map(StepEstimate::access)
                .filter(access -> access.verdict() == StepAccess.Verdict.ALLOWED);
        return form.group(
                form.label(() -> estimate.get().map(StepFigures::fault).orElse(""), "problem", "small", "wrap"),
                form.hint(() -> allowed.get().map(StepAccess::reason).orElse("")),
                form.rows(derived, index -> form.label(() -> derived.get().get(index), "derived", "small", "wrap")));
    }

    private List<Chip> chipsOf(StepEstimate step) {
        List<Chip> chips = new ArrayList<>();
        QueryPlan plan = step.query();
        if (plan != null && plan.refusal() != null) {
            chips.add(new Chip("invalid query", "danger"));
        } else if (plan != null && plan.scansOnEnterprise() && form.analysis().edition() == Edition.ENTERPRISE) {
            chips.add(new Chip("scans the collection", "warning"));
        } else if (plan != null && plan.indexes().isEmpty()) {
            chips.add(new Chip("no composite index", "plain"));
        } else if (plan != null) {
            plan.indexes().forEach(index -> chips.add(new Chip("index: " + brief(index), "accent")));
        }
        if (!step.step().common().forEach().isEmpty()
                && step.usage().reads() > 0
                && !(step.step() instanceof Step.Write)) {
            chips.add(new Chip("N+1 reads", "warning"));
        }
        switch (step.access().verdict()) {
            case ALLOWED -> chips.add(new Chip("rules allow it", "success"));
            case DENIED -> chips.add(new Chip("rules deny it", "danger"));
            case UNKNOWN -> chips.add(new Chip("unknown until verified", "warning"));
            case NOT_APPLICABLE -> {}
        }
        return chips;
    }

    private static String fault(StepEstimate step) {
        String refusal =
                Optional.ofNullable(step.query()).map(QueryPlan::refusal).orElse("");
        String denial = step.access().verdict() == StepAccess.Verdict.DENIED
                ? step.access().reason()
                : "";
        return refusal + (refusal.isEmpty() || denial.isEmpty() ? "" : "\n") + denial;
    }

    /** {@code tags ∋, createdAt ↓}. */
    private static String brief(CompositeIndex index) {
        Function<IndexField, String> text = field -> field.mode() instanceof IndexMode.Plain plain
                ? field.path() + "\u00a0" + MARKS.get(plain)
                : field.describe();
        return Lists.join(index.withoutImpliedName().fields(), text, ", ");
    }
}
