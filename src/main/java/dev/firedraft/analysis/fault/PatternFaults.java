package dev.firedraft.analysis.fault;

import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.Workload;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Faults in an access pattern's amounts and steps. */
final class PatternFaults {

    private final Faults faults;
    private final Place place;
    private final Map<String, Step> earlier = new HashMap<>();

    private PatternFaults(Faults faults, Place place) {
        this.faults = faults;
        this.place = place;
    }

    static void check(PatternEstimate estimate, Faults faults) {
        AccessPattern pattern = estimate.pattern();
        PatternFaults checker = new PatternFaults(faults, Place.of(pattern));
        faults.amount(pattern.perDay(), checker.place, () -> "The number of calls of " + pattern.name());
        pattern.params()
                .forEach(list -> faults.spread(list.length(), checker.place, () -> "The length of $" + list.name()));
        for (int i = 0; i < estimate.steps().size(); i++) {
            checker.step(estimate.steps().get(i), "Step " + (i + 1) + " of " + pattern.name());
        }
    }

    private void step(StepEstimate estimate, String who) {
        Step step = estimate.step();
        Step.Common common = step.common();
        faults.amount(common.times(), place, () -> "The repetition of " + QueryFaults.lower(who));
        if (!common.forEach().isEmpty()) {
            earlierStep(common.forEach(), who);
        }
        common.bindings().values().forEach(value -> value(value, who));
        if (step instanceof Step.Query query) {
            QueryFaults.check(query, place, who, faults);
            Clause.comparisons(query.where()).forEach(compare -> value(compare.value(), who));
            listen(query.listen(), who);
            Optional.ofNullable(estimate.query())
                    .map(QueryPlan::refusal)
                    .ifPresent(why -> QueryFaults.refused(why, place, who, faults));
        } else if (step instanceof Step.Get get) {
            document(get.path(), get.uses(), who);
            listen(get.listen(), who);
        } else if (step instanceof Step.Write write) {
            document(write.path(), write.namedFields(), who);
            write.values().forEach(assignment -> value(assignment.value(), who));
        } else if (step instanceof Step.Atomic atomic) {
            atomic.steps().forEach(inner -> member(atomic, inner, who));
        }
        if (Workload.isCutShort(estimate)) {
            faults.add(
                    FindingType.INVALID_STEP,
                    place,
                    who + " sets off more than can be followed",
                    "Its counters, copies and feeds lead into each other, and only the first "
                            + Figures.number(estimate.charges().size())
                            + " consequences are counted. Break the chain.");
        }
        if (!common.id().isEmpty() && earlier.put(common.id(), step) != null) {
            faults.add(
                    FindingType.DUPLICATE_NAME,
                    place,
                    who + " has the id " + common.id() + ", as an earlier step does",
                    "Give it another.");
        }
    }

    private void document(PathTemplate path, List<FieldPath> fields, String who) {
        if (!path.namesDocuments()) {
            faults.add(
                    FindingType.INVALID_STEP,
                    place,
                    who + " names a collection, not a document",
                    "End the path with an id, as in " + path.child("{id}") + ".");
        }
        faults.collection(path, place, () -> who)
                .ifPresent(collection ->
                        fields.forEach(field -> faults.field(List.of(collection), field, place, () -> who)));
    }

    private void member(Step.Atomic group, Step step, String who) {

        if (step instanceof Step.Atomic) {
            faults.add(
                    FindingType.INVALID_STEP,
                    place,
                    who + " holds another transaction or batch",
                    "They do not nest. Move its steps up.");
        } else if (group.kind() == Step.AtomicKind.BATCH && step instanceof Step.Read) {
            faults.add(
                    FindingType.INVALID_STEP,
                    place,
                    who + " is a batch that reads",
                    "A batch only writes. Make it a transaction, or read before it.");
        } else if (step.listening().isPresent()) {
            faults.add(
                    FindingType.INVALID_STEP,
                    place,
                    who + " is a transaction that listens",
                    "A transaction reads once. Move the listener out.");
        }
    }

    private void listen(Step.@Nullable Listen listen, String who) {
        if (listen != null) {
            faults.amount(listen.minutes(), place, () -> "The minutes of " + QueryFaults.lower(who));
            faults.amount(listen.changes(), place, () -> "The number of changes of " + QueryFaults.lower(who));
            faults.amount(listen.reconnects(), place, () -> "The number of reconnects of " + QueryFaults.lower(who));
        }
    }

    private void value(Value value, String who) {
        value.flatten().forEach(part -> {
            if (part instanceof Value.StepResult result) {
                earlierStep(result.stepId(), who)
                        .ifPresent(source -> faults.field(
                                faults.analysis().catalog().touchedBy(source), result.field(), place, () -> who));
            }
        });
    }

    private Optional<Step> earlierStep(String id, String who) {
        Step found = earlier.get(id);
        if (found == null) {
            faults.add(
                    FindingType.DANGLING_REFERENCE,
                    place,
                    who + " uses " + id + ", which is no earlier step",
                    "Give that id to the step whose results it needs, and put that step first.");
        }
        return Optional.ofNullable(found);
    }
}
