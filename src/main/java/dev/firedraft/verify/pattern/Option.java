package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Request;
import java.util.List;

/**
 * One way to run a step once.
 *
 * @param results the documents that it returns or writes
 * @param data what the database must hold before it
 * @param telling false where it reads nothing, and so would show little
 */
record Option(
        Known known,
        List<Request.Read> reads,
        List<Write> writes,
        List<Document> results,
        Dataset data,
        boolean telling) {
    /** The same requests, with nothing put in place for them. */
    Option asItIs(Dataset stored) {
        return stored.writesTo(data).isEmpty()
                ? this
                : new Option(
                        known,
                        reads,
                        writes,
                        writes.isEmpty() ? Lists.found(results, result -> stored.get(result.path())) : results,
                        stored,
                        false);
    }

    Option in(Dataset other) {
        return new Option(known, reads, writes, results, other, telling);
    }
}
