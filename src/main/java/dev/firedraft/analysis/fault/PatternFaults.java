package dev.firedraft.analysis.fault;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.Workload;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.Refusal;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Faults in an access pattern's amounts and steps. */
final class PatternFaults {

    private final Faults faults;

    private final Map<String, Step> earlier = new HashMap<>();

    private PatternFaults(Faults faults) {
        this.faults = faults;
    }

    /** @param estimates one for each step; with none, queries are judged at their smallest */
    static void check(AccessPattern pattern, List<StepEstimate> estimates, Faults faults) {
        PatternFaults checker = new PatternFaults(faults);
        if (pattern.actor() instanceof Actor.InRole user
                && faults.analysis().model().role(user.role()).isEmpty()) {
            faults.add(
                    FindingType.DANGLING_REFERENCE,
                    pattern.name() + " runs in the role " + user.role() + ", which is not in the model",
                    "Add that role, or choose another actor.");
        }
        PathTemplate deleted = pattern.onDelete();
        if (deleted != null) {
            faults.collection(deleted, () -> "The trigger " + pattern.name());
            if (!pattern.actor().isServer()) {
                checker.invalid(
                        pattern.name() + " is a trigger that a client runs",
                        "Triggers run on a server. Make that its actor, or remove onDelete.");
            }
        }
        faults.amount(pattern.perDay(), () -> "The number of calls of " + pattern.name());
        pattern.params().forEach(list -> faults.spread(list.length(), () -> "The length of $" + list.name()));
        List<Step> steps = pattern.allSteps();
        for (int i = 0; i < steps.size(); i++) {
            checker.step(
                    steps.get(i),
                    estimates.isEmpty() ? null : estimates.get(i),
                    "Step " + (i + 1) + " of " + pattern.name());
        }
    }

    private void step(Step step, @Nullable StepEstimate estimate, String who) {
        Step.Common common = step.common();
        faults.amount(common.times(), () -> "The repetition of " + QueryFaults.lower(who));
        if (!common.forEach().isEmpty()) {
            earlierStep(common.forEach(), who);
        }
        common.bindings().values().forEach(value -> value(value, who));
        step.<Runnable>match(
                        get -> () -> document(get.path(), get.uses(), who),
                        query -> () -> query(query, who),
                        write -> () -> write(write, who),
                        atomic -> () -> atomic.steps().forEach(inner -> member(atomic, inner, who)),
                        effect -> () -> {})
                .run();
        step.listening().ifPresent(listen -> listen(listen, who));
        (estimate == null
                        ? refusalAtItsSmallest(step)
                        : Optional.ofNullable(estimate.query()).map(QueryPlan::refusal))
                .ifPresent(why -> QueryFaults.refused(why, who, faults));
        if (estimate != null && Workload.isCutShort(estimate)) {
            invalid(
                    who + " sets off more than can be followed",
                    "Its counters, copies and feeds lead into each other, and only the first "
                            + Figures.number(estimate.charges().size())
                            + " consequences are counted. Break the chain.");
        }
        if (!common.id().isEmpty() && earlier.put(common.id(), step) != null) {
            faults.add(
                    FindingType.DUPLICATE_NAME,
                    who + " has the id " + common.id() + ", as an earlier step does",
                    "Give it another.");
        }
    }

    private Optional<String> refusalAtItsSmallest(Step step) {
        Analysis analysis = faults.analysis();
        return step instanceof Step.Query query
                ? Near.obstacleIn(query)
                        .or(() -> QueryValidity.refusal(
                                        new QueryShapes(analysis.catalog(), analysis.values()).smallest(query),
                                        analysis.edition())
                                .map(Refusal::message))
                : Optional.empty();
    }

    private void query(Step.Query query, String who) {
        QueryFaults.check(query, who, faults);
        Clause.comparisons(query.where()).forEach(compare -> value(compare.value(), who));
    }

    private void write(Step.Write write, String who) {
        document(write.path(), write.namedFields(), who);
        write.values().forEach(assignment -> value(assignment.value(), who));
    }

    private void invalid(String title, String detail) {
        faults.add(FindingType.INVALID_STEP, title, detail);
    }

    private void document(PathTemplate path, List<FieldPath> fields, String who) {
        if (!path.namesDocuments()) {
            invalid(
                    who + " names a collection, not a document",
                    "End the path with an id, as in " + path.child("{id}") + ".");
        }
        faults.collection(path, () -> who)
                .ifPresent(collection -> fields.forEach(field -> faults.field(List.of(collection), field, () -> who)));
    }

    private void member(Step.Atomic group, Step step, String who) {

        if (step instanceof Step.Atomic) {
            invalid(who + " holds another transaction or batch", "They do not nest. Move its steps up.");
        } else if (group.kind() == Step.AtomicKind.BATCH && step instanceof Step.Read) {
            invalid(who + " is a batch that reads", "A batch only writes. Make it a transaction, or read before it.");
        } else if (step.listening().isPresent()) {
            invalid(who + " is a transaction that listens", "A transaction reads once. Move the listener out.");
        }
    }

    private void listen(Step.Listen listen, String who) {
        faults.amount(listen.minutes(), () -> "The minutes of " + QueryFaults.lower(who));
        faults.amount(listen.changes(), () -> "The number of changes of " + QueryFaults.lower(who));
        faults.amount(listen.reconnects(), () -> "The number of reconnects of " + QueryFaults.lower(who));
    }

    private void value(Value value, String who) {
        for (Value.StepResult result : Lists.ofType(value.flatten().toList(), Value.StepResult.class)) {
            earlierStep(result.stepId(), who)
                    .map(faults.analysis().catalog()::touchedBy)
                    .ifPresent(read -> faults.field(read, result.field(), () -> who));
        }
    }

    private Optional<Step> earlierStep(String id, String who) {
        Step found = earlier.get(id);
        if (found == null) {
            faults.add(
                    FindingType.DANGLING_REFERENCE,
                    who + " uses " + id + ", which is no earlier step",
                    "Give that id to the step whose results it needs, and put that step first.");
        }
        return Optional.ofNullable(found);
    }
}
