package dev.firedraft.refactor.structure.embed;

import dev.firedraft.edit.Parts;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Rewrites the patterns for a subcollection that goes inside its parent. Reads and writes of both become one. */
record EmbeddedSteps(Embedding embedding, Notes notes) {

    Model apply() {
        Usages usages = embedding.usages;
        Model model = usages.model();
        // Without its counter a step keeps its place, so the splice below still finds each by its position.
        Model uncounted = usages.changeSteps(model, embedding.parent, this::withoutCounters);
        Model spliced =
                Steps.splice(uncounted, usages, embedding.child, pattern -> (ref, once, inCommit) -> splice(ref, once));
        for (AccessPattern pattern : spliced.patterns()) {
            if (pattern.steps().isEmpty()
                    && !PatternEdits.require(model, pattern.name()).steps().isEmpty()) {
                notes.note("“" + pattern.name() + "” is removed, since what it deleted now goes with the parent.");
                spliced = PatternEdits.remove(spliced, pattern.name());
            }
        }
        return spliced;
    }

    private Step withoutCounters(Step step) {
        List<FieldPath> counters = embedding.counters();
        if (counters.isEmpty()) {
            return step;
        }
        if (step instanceof Step.Write write && Lists.any(write.namedFields(), counters::contains)) {
            Step.Write rest = Steps.without(write, counters::contains);
            return rest.namedFields().isEmpty() && !Steps.creates(write)
                    ? rest.withFields(List.of(embedding.field))
                    : rest;
        }
        List<FieldPath> uses = Lists.map(Steps.uses(step), field -> counters.contains(field) ? embedding.field : field);
        return Steps.withUses(step, Lists.distinct(uses));
    }

    private Optional<Steps.Splice> splice(StepRef ref, Step once) {
        if (!ref.touches(embedding.child)) {
            List<StepRef> merged = Lists.filter(
                    ref.others(),
                    other -> other.touches(embedding.child) && parentStep(other).equals(Optional.of(ref)));
            return merged.isEmpty() ? Optional.empty() : Optional.of(Steps.Splice.of(List.of(absorbing(once, merged))));
        }
        if (once instanceof Step.Query query
                && !embedding.isCleanup(ref)
                && !Steps.queried(query).isEmpty()) {
            notes.note(ref.who() + " now filters, sorts or adds up " + embedding.field + " in the app.");
        }
        if (embedding.isCleanup(ref) || parentStep(ref).isPresent()) {
            return Optional.of(Steps.Splice.of(List.of()));
        }
        PathTemplate parent = new PathTemplate(Steps.path(once).segments().subList(0, parentLength()));
        Step moved = once instanceof Step.Write write
                ? withChange(Step.Write.of(Step.WriteKind.UPDATE, write.path()).withCommon(write.common()), write)
                : Step.Get.of(Steps.path(once))
                        .withUses(List.of(embedding.field))
                        .withListen(Steps.listen(once))
                        .withCommon(once.common());
        return Optional.of(Steps.Splice.of(List.of(Parts.onPath(moved, parent))));
    }

    /** The step on the parent that does this one's work as well. */
    private Optional<StepRef> parentStep(StepRef ref) {
        if (embedding.isCleanup(ref)) {
            return Optional.empty();
        }
        if (ref.reads()) {
            return Embed.parentRead(ref, embedding.parent);
        }
        OptionalInt commit = StepEdits.groupOf(ref.pattern(), ref.position());
        return Lists.first(
                ref.others(),
                other -> other.writes()
                        && other.collections().equals(List.of(embedding.parent.path()))
                        && commit.isPresent()
                        && commit.equals(StepEdits.groupOf(ref.pattern(), other.position()))
                        && Steps.address(other.step(), parentLength())
                                .equals(Steps.address(ref.step(), parentLength())));
    }

    private Step absorbing(Step parentStep, List<StepRef> merged) {
        Step changed = parentStep;
        for (StepRef step : merged) {
            if (changed instanceof Step.Write write && step.step() instanceof Step.Write other) {
                boolean saysNothing = write.kind() == Step.WriteKind.DELETE
                        || write.namedFields().isEmpty();
                changed = saysNothing ? write : withChange(write, other);
            } else {
                List<FieldPath> uses = Steps.uses(changed);
                changed = Steps.withUses(
                        changed,
                        uses.isEmpty() || uses.contains(embedding.field) ? uses : Lists.append(uses, embedding.field));
                changed = Steps.withListen(changed, both(Steps.listen(changed), Steps.listen(step.step())));
            }
        }
        return changed;
    }

    /** A write of the parent that also makes a write of one of the embedded documents. */
    private Step.Write withChange(Step.Write parent, Step.Write child) {
        Value id = Steps.idAt(child, parentLength() + 1);
        boolean ownOnly = Steps.isUnbound(child, child.path().segments().size() - 1)
                && Grants.testsOf(embedding.usages.model(), embedding.child)
                        .contains(Grant.Owner.ofId(embedding.child.path()));
        Value key = ownOnly ? new Value.Caller() : id;
        boolean partial = (child.kind() == Step.WriteKind.UPDATE || child.kind() == Step.WriteKind.MERGE)
                && !child.namedFields().isEmpty()
                && !Steps.creates(parent);
        List<FieldPath> fields = Steps.creates(parent)
                ? List.of(embedding.field)
                : Lists.map(partial ? child.fields() : List.of(FieldPath.of()), field -> embedding.at(key, field));
        List<Assignment> values =
                partial ? Lists.map(child.values(), set -> set.withField(embedding.at(key, set.field()))) : List.of();
        return parent.withFields(Lists.union(parent.fields(), fields))
                .withValues(Lists.concat(parent.values(), values));
    }

    private static Step.@Nullable Listen both(Step.@Nullable Listen first, Step.@Nullable Listen second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        // Unless both state their changes, the model's writes to the one document say what it hears.
        return first.withMinutes(first.minutes() == null ? second.minutes() : first.minutes())
                .withChanges(
                        first.changes() == null || second.changes() == null
                                ? null
                                : AmountArithmetic.sum(first.changes(), second.changes()));
    }

    private int parentLength() {
        return embedding.parent.path().segments().size();
    }
}
