package dev.firedraft.importer.database.sample;

import com.google.firestore.v1.Document;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was read. It holds stored values, so it stays in memory.
 *
 * @param unreached the collections that were seen but not read, for want of budget
 * @param listsAbsent whether the database showed the parents that do not exist
 * @param settings null for an emulator, which has none
 */
public record DatabaseSample(
        List<Kind> kinds,
        List<List<String>> unreached,
        int reads,
        int budget,
        boolean listsAbsent,
        @Nullable DatabaseSettings settings) {
    /**
     * The collections that have one chain of ids, such as {@code posts, comments}, under whatever parents.
     *
     * @param instances those that were read
     * @param shareOfParents of the parent documents that were asked, the share that have such a collection
     */
    public record Kind(List<String> ids, List<Instance> instances, double shareOfParents) {
        public List<Document> documents() {
            return Lists.flatMap(instances, Instance::documents);
        }

        /** The full names of the documents that were met, whether or not they exist. */
        public List<String> names() {
            return Lists.flatMap(
                    instances, one -> Lists.concat(Lists.map(one.documents, Document::getName), one.absent));
        }
    }

    /**
     * One collection.
     *
     * @param countIsFloor whether counting stopped at the budget
     * @param absent documents that do not exist but have collections beneath them
     */
    public record Instance(long count, boolean countIsFloor, List<Document> documents, List<String> absent) {}
}
