package dev.firedraft.access.verdict;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryShape;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * What the rules make of one step, the writes to client-kept counters that go with it included.
 *
 * @param reason for a denied or unknown step, the missing filter or grant, as a sentence; for an allowed one, whom
 *     the stored document must name, if anyone
 * @param lookups the distinct documents that rules read to decide one request, each of which is billed: those of every
 *     grant up to the last that the caller may need. A path uses the step's own wildcards, so that equal paths within
 *     one batch or transaction are one document
 * @param lookupsAssumed whether a caller who passes an earlier grant would be billed for fewer look-ups of any of the
 *     three lists, and the pattern does not show which grant its caller passes
 * @param perId what the rules read besides {@code lookups} for each id that a query names with {@code __name__}
 * @param shardLookups the documents that rules read to list the shards of the totals of one result; a document comes
 *     once for each counter, since each is a query of its own
 */
@RecordBuilder
public record StepAccess(
        Verdict verdict,
        String reason,
        List<PathTemplate> lookups,
        boolean lookupsAssumed,
        PerId perId,
        List<PathTemplate> shardLookups)
        implements StepAccessBuilder.With {
    public static final StepAccess NOT_APPLICABLE = new StepAccess(Verdict.NOT_APPLICABLE, "", List.of());

    public StepAccess(Verdict verdict, String reason, List<PathTemplate> lookups) {
        this(verdict, reason, lookups, false, PerId.NONE, List.of());
    }

    /** The verdict on a query whose lists are this long at worst, which only a scenario's figures tell. */
    public StepAccess forQuery(QueryShape largest) {
        return verdict == Verdict.DENIED
                ? this
                : perId.refusal(largest)
                        .map(refusal -> withVerdict(Verdict.DENIED).withReason(refusal))
                        .orElse(this);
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
