package dev.firedraft.refactor.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;

/** Hands a counter from the clients to a trigger, and takes it out of the clients' writes. */
public record KeepByTrigger(Link.Counter counter) implements Refactoring {
    @Override
    public String title() {
        return "Keep " + counter.field() + " by a trigger";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        PathTemplate source = counter.source().path();
        Model kept = Parts.collections(
                analysis.model(),
                holder ->
                        holder.path().equals(counter.holder().path()) ? Parts.fields(holder, this::byTrigger) : holder);
        return new Outcome(
                Parts.patterns(
                        kept,
                        pattern -> pattern.actor().isServer() ? pattern : withoutMoves(pattern, analysis.catalog())),
                List.of("Write a trigger on " + source + " that moves " + counter.field()
                        + ". It runs a moment after the write, and can run twice for one event."),
                List.of("The rules no longer tie a write to " + source
                        + " to the counter: the counting document need not exist,"
                        + " and an update grant also reaches the fields that the counter is worked out from."));
    }

    private Field byTrigger(FieldPath path, Field field) {
        Derived derived = field.derived();
        return derived != null && path.equals(counter.field())
                ? field.withDerived(derived.withBy(Derived.Keeper.TRIGGER))
                : field;
    }

    private AccessPattern withoutMoves(AccessPattern pattern, Catalog catalog) {
        AccessPattern changed = pattern;
        List<Step> steps = pattern.allSteps();
        // From the last, so that a removal leaves the earlier positions as they are.
        for (int at = steps.size() - 1; at >= 0; at--) {
            if (steps.get(at) instanceof Step.Write write
                    && catalog.touchedBy(write).contains(counter.holder())
                    && write.namedFields().contains(counter.field())) {
                Step.Write rest = write.withFields(
                                Lists.filter(write.fields(), field -> !field.equals(counter.field())))
                        .withValues(
                                Lists.filter(write.values(), set -> !set.field().equals(counter.field())));
                boolean onlyMoved = rest.namedFields().isEmpty()
                        && (write.kind() == Step.WriteKind.UPDATE || write.kind() == Step.WriteKind.MERGE);
                changed = onlyMoved ? StepEdits.remove(changed, at) : StepEdits.replace(changed, at, rest);
            }
        }
        return changed;
    }
}
