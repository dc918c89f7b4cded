package dev.firedraft.refactor.workload.commit;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What one run of a transaction or a batch, or of some of its steps, takes of Firestore's limits.
 *
 * @param bytes the documents written or deleted, with the index entries that change
 * @param transforms those on the document that gets the most
 * @param lookups the documents that rules read for its writes
 * @param held the documents that it reads, and so must find unchanged or keep locked
 */
public record CommitLoad(Extent bytes, Extent transforms, Extent lookups, Extent held) {
    /** Guidance: Google gives no number, only the time limit and the advice to keep transactions small. */
    public static final int HELD = 500;

    /** {@code steps} lie in {@code commit}, and are each counted as often as they run in one run of it. */
    public static CommitLoad of(Analysis analysis, StepRef commit, List<StepRef> steps) {
        Extent bytes = Extent.ZERO;
        Extent lookups = Extent.ZERO;
        Extent held = Extent.ZERO;
        Map<List<Value>, Extent> transforms = new HashMap<>();
        for (StepRef ref : steps) {
            Extent runs = within(commit, ref.runs());
            if (ref.reads()) {
                held = held.plus(runs.times(ref.results().atLeast(1)));
            } else if (ref.step() instanceof Step.Write write
                    && !ref.collections().isEmpty()) {
                CollectionDef written = ref.collection(analysis);
                bytes = bytes.plus(runs.times(bytesOf(analysis, written, write)));
                transforms.merge(
                        Steps.address(write, written.path().segments().size()),
                        (staysOnOneDocument(write) ? runs : runs.atMost(1))
                                .times((double) transformsOf(written, write)),
                        Extent::plus);
                for (Charge charge : ref.estimate().charges()) {
                    if (charge.cause() == Charge.Cause.RULES) {
                        Extent reads = new Extent(
                                charge.typical().reads(), charge.worst().reads());
                        lookups = lookups.plus(within(commit, reads));
                    }
                }
            }
        }
        return new CommitLoad(
                bytes, transforms.values().stream().reduce(Extent.ZERO, (a, b) -> a.with(b, Math::max)), lookups, held);
    }

    /** A whole document in a commit: itself and its index entries. */
    public static Extent bytesOf(Analysis analysis, CollectionDef collection) {
        Storage storage = analysis.storage();
        return storage.documentBytes(collection)
                .plus(storage.indexLoads(analysis.edition()).of(collection).bytes());
    }

    /** The share that it takes of the limit that it comes nearest to. */
    public Extent fill() {
        return bytes.map(used -> used / Limits.COMMIT_BYTES)
                .with(transforms.map(used -> used / Limits.TRANSFORMS_PER_DOCUMENT), Math::max)
                .with(lookups.map(used -> used / Limits.RULE_LOOKUPS_PER_COMMIT), Math::max)
                .with(held.map(used -> used / HELD), Math::max);
    }

    /** One document may be at its worst, but not all of a commit's. A changed index entry is removed and written again. */
    private static double bytesOf(Analysis analysis, CollectionDef written, Step.Write write) {
        boolean partial = write.kind() == Step.WriteKind.UPDATE || write.kind() == Step.WriteKind.MERGE;
        if (!partial || write.namedFields().isEmpty()) {
            return bytesOf(analysis, written).typical();
        }
        Storage storage = analysis.storage();
        IndexLoads loads = storage.indexLoads(analysis.edition());
        ToDoubleFunction<FieldPath> changed = path -> written.field(path)
                .map(field -> storage.sizes().value(written, field).bytes())
                .map(value ->
                        value.typical() + 2 * loads.of(written, path).bytes().typical())
                .orElse(0.0);
        return storage.sizes().name(written.path()).typical()
                + write.namedFields().stream().mapToDouble(changed).sum();
    }

    private static long transformsOf(CollectionDef written, Step.Write write) {
        long stated = Lists.filter(write.values(), set -> set.transform() != Transform.SET)
                .size();
        return stated
                + Lists.filter(write.fields(), path -> written.has(path, Field::serverTime))
                        .size();
    }

    /** A repeated step whose last id is left open is taken to mean another document each time. */
    private static boolean staysOnOneDocument(Step.Write write) {
        return !Steps.isUnbound(write, write.path().segments().size() - 1)
                && write.common().bindings().values().stream()
                        .noneMatch(value -> value instanceof Value.StepResult result
                                && result.stepId().equals(write.common().forEach()));
    }

    private static Extent within(StepRef commit, Extent inCall) {
        Extent runs = commit.runs();
        double typical = runs.typical() == 0 ? 0 : inCall.typical() / runs.typical();
        return new Extent(
                typical, runs.isBounded() && runs.max() > 0 ? Math.max(typical, inCall.max() / runs.max()) : typical);
    }
}
