package dev.firedraft.refactor.workload.total;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import java.util.List;

/** Hands a counter from the clients to a trigger, and takes it out of the clients' writes. */
public record KeepByTrigger(Link.Counter counter) implements Refactoring {
    @Override
    public String title() {
        return "Keep " + counter.field() + " by a trigger";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        Notes notes = new Notes();
        return notes.on(in(analysis.model(), analysis.catalog(), notes));
    }
    /** @param catalog that of the model in which the counter was found */
    Model in(Model model, Catalog catalog, Notes notes) {
        PathTemplate source = counter.source().path();
        notes.note("Generate and deploy the trigger on " + source + " that moves " + counter.field()
                + ". It runs a moment after the write.");
        notes.gain(
                "The rules no longer tie a write to " + source
                        + " to the counter: the counting document need not exist, and an update grant also reaches the fields that the counter is worked out from.");
        Model kept = FieldEdits.updateAll(model, counter.holder().path(), counter.field(), this::byTrigger);
        return Parts.patterns(kept, pattern -> pattern.actor().isServer() ? pattern : withoutCounter(pattern, catalog));
    }

    private Field byTrigger(Field field) {
        Derived derived = field.derived();
        return derived == null ? field : field.withDerived(derived.withBy(Derived.Keeper.TRIGGER));
    }

    private AccessPattern withoutCounter(AccessPattern pattern, Catalog catalog) {
        AccessPattern changed = pattern;
        List<Step> steps = pattern.allSteps();
        // From the last, so that a removal leaves the earlier positions as they are.
        for (int at = steps.size() - 1; at >= 0; at--) {
            if (steps.get(at) instanceof Step.Write write
                    && catalog.touchedBy(write).contains(counter.holder())
                    && write.namedFields().contains(counter.field())) {
                Step.Write rest = Steps.without(write, counter.field()::equals);
                boolean onlyCounted = rest.namedFields().isEmpty()
                        && (write.kind() == Step.WriteKind.UPDATE || write.kind() == Step.WriteKind.MERGE);
                changed = onlyCounted ? StepEdits.remove(changed, at) : StepEdits.replace(changed, at, rest);
            }
        }
        return changed;
    }
}
