package dev.firedraft.record.wire;

import com.google.firestore.v1.Document;
import com.google.firestore.v1.StructuredAggregationQuery;
import com.google.firestore.v1.StructuredQuery;
import com.google.firestore.v1.Write;
import java.util.List;

/** What has passed the relay, whatever protocol carried it. It holds the app's data, so it stays in memory. */
public sealed interface Observed {
    /** What a read asks for. Names are in full, from {@code projects/}. */
    sealed interface Asked {}

    record Get(String name) implements Asked {}

    record Query(String parent, StructuredQuery query, List<StructuredAggregationQuery.Aggregation> aggregations)
            implements Asked {}

    /**
     * A get or a query, with its answer.
     *
     * @param whole false where it asked for only some fields
     * @param mayBeLocked whether it can be the read of a transaction
     */
    record Read(Sender sender, Asked asked, List<Document> found, boolean whole, boolean mayBeLocked)
            implements Observed {}

    /** A read that was reported earlier has turned out to be a listener, or has heard of more documents. */
    record Heard(Sender sender, Asked asked, List<Document> changed) implements Observed {}

    record Commit(Sender sender, List<Write> writes, boolean endsTransaction) implements Observed {}

    /** A request that the emulator refused, as a test of the rules wants it to. */
    record Refused() implements Observed {}

    /** Traffic that was passed on unread, such as {@code a call of ExecutePipeline}. */
    record Unread(String what) implements Observed {}
}
