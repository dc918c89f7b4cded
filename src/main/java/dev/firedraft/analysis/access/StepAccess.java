package dev.firedraft.analysis.access;

import dev.firedraft.firestore.PathTemplate;
import java.util.List;

/**
 * What the rules make of one step, the writes to client-kept counters that go with it included.
 *
 * @param reason for a denied or unknown step, the missing filter or grant, as a sentence; for an allowed one, whom
 *     the stored document must name, if anyone
 * @param lookups the distinct documents that rules read to decide one run of it, each of which is billed; a path
 *     uses the step's own wildcards, so that equal paths within one batch or transaction are one document
 * @param fallbackLookups those that they also read for a caller who passes only a later grant, which count in the worst case
 * @param shardLookups the documents that rules read to list the shards of the totals of one result; a document comes
 *     once for each counter, since each is a query of its own
 */
public record StepAccess(
        Verdict verdict,
        String reason,
        List<PathTemplate> lookups,
        List<PathTemplate> fallbackLookups,
        List<PathTemplate> shardLookups) {
    public static final StepAccess NOT_APPLICABLE = new StepAccess(Verdict.NOT_APPLICABLE, "", List.of());

    public StepAccess(Verdict verdict, String reason, List<PathTemplate> lookups) {
        this(verdict, reason, lookups, List.of(), List.of());
    }

    /** From the most favourable to the least. */
    public enum Verdict {
        /** A server's step, an effect, a group of steps, or a path that the model does not have. */
        NOT_APPLICABLE,
        ALLOWED,
        /** It rests on a custom grant or on custom rules, so only Verify can tell. */
        UNKNOWN,
        DENIED
    }
}
