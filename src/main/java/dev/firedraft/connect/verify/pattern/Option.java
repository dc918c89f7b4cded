package dev.firedraft.connect.verify.pattern;

import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Document;
import dev.firedraft.connect.seed.data.Write;
import dev.firedraft.connect.verify.stage.Request;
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
    Option in(Dataset other) {
        return new Option(known, reads, writes, results, other, telling);
    }
}
