package dev.firedraft.record;

import dev.firedraft.edit.line.StepLine;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * The requests of one shape in a recording.
 *
 * @param reads those that Firestore bills for the documents, without the rules' look-ups
 * @param missing the index entries that it lacks
 * @param lacksIndexOnData whether it lacks one that names a key or a collection that looks like data, and is not among those
 * @param refusal why production would refuse it whatever the indexes; empty where it would not
 */
public record SeenRequest(
        Step.Request step,
        boolean byServer,
        long runs,
        long reads,
        long writes,
        IndexSet missing,
        boolean lacksIndexOnData,
        String refusal) {
    /** In the place of a reason that may name a hidden key. */
    static final String INVALID = "It is invalid, whatever the indexes.";

    public boolean lacksIndex() {
        return lacksIndexOnData || !missing.equals(IndexSet.EMPTY);
    }

    /** Whether production would refuse it. The Enterprise edition scans where it has no index. */
    public boolean isRefusedBy(Edition edition) {
        return !refusal.isEmpty() || (lacksIndex() && edition == Edition.STANDARD);
    }

    public String line() {
        return StepLine.format(step);
    }

    /** Each as it is written in an index file. */
    public List<String> entriesToAdd() {
        return Lists.concat(
                Lists.map(missing.indexes(), IndexFileText::entry),
                Lists.map(missing.overrides(), IndexFileText::entry));
    }

    /** What is wrong that no entry can mend; empty where there is nothing. */
    public String remark() {
        return refusal.isEmpty() && lacksIndexOnData
                ? "It lacks an index on a key or a collection whose name looks like data, so no entry is shown. An index serves one name only."
                : refusal;
    }

    SeenRequest withStep(Step.Request other) {
        boolean hidden = !other.equals(step) && lacksIndex();
        return new SeenRequest(
                other,
                byServer,
                runs,
                reads,
                writes,
                hidden ? IndexSet.EMPTY : missing,
                lacksIndexOnData || hidden,
                other.equals(step) || refusal.isEmpty() ? refusal : INVALID);
    }

    SeenRequest plus(SeenRequest more) {
        return new SeenRequest(
                step,
                byServer,
                runs + more.runs,
                reads + more.reads,
                writes + more.writes,
                new IndexSet(
                        Lists.union(missing.indexes(), more.missing.indexes()),
                        Lists.union(missing.overrides(), more.missing.overrides())),
                lacksIndexOnData || more.lacksIndexOnData,
                refusal.isEmpty() ? more.refusal : refusal);
    }
}
