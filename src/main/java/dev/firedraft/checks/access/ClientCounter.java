package dev.firedraft.checks.access;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;

/** Offers a trigger for each counter that the rules cannot tie to the documents that it counts. */
public final class ClientCounter implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        List<Link.Counter> counters = Lists.filter(
                Lists.ofType(analysis.links().all(), Link.Counter.class),
                link -> link.derived().by() == Derived.Keeper.CLIENT);
        return analysis.policy().findings().stream()
                .filter(finding -> finding.type() == FindingType.CLIENT_COUNTER)
                .flatMap(finding -> counters.stream()
                        .filter(link ->
                                finding.place().equals(Place.of(link.holder().path(), link.field())))
                        .map(link -> Advice.of(finding, new KeepByTrigger(link))))
                .toList();
    }

    /** Hands a counter from the clients to a trigger, and takes it out of the clients' writes. */
    private record KeepByTrigger(Link.Counter counter) implements Refactoring {
        @Override
        public String title() {
            return "Keep " + counter.field() + " by a trigger";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            PathTemplate source = counter.source().path();
            Model kept =
                    FieldEdits.updateAll(analysis.model(), counter.holder().path(), counter.field(), this::byTrigger);
            return new Outcome(
                    Parts.patterns(
                            kept,
                            pattern ->
                                    pattern.actor().isServer() ? pattern : withoutCounter(pattern, analysis.catalog())),
                    List.of("Write a trigger on " + source + " that moves " + counter.field()
                            + ". It runs a moment after the write, and can run twice for one event."),
                    List.of("The rules no longer tie a write to " + source
                            + " to the counter: the counting document need not exist,"
                            + " and an update grant also reaches the fields that the counter is worked out from."));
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
}
