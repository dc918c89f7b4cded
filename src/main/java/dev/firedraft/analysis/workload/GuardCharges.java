package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Formula;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.FeedFields;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What the generated triggers read and write to stay right when an event comes twice or late. */
public record GuardCharges(Context context) {
    /** The documents that a trigger reads in one query, and writes in one commit unless the model says otherwise. */
    public static final int PAGE_SIZE = 300;

    /** The recipients that a fan-out writes in one commit. */
    public static long chunkOf(FanOut fanOut) {
        return Math.max(1, Objects.requireNonNullElse(fanOut.chunkSize(), (long) PAGE_SIZE));
    }

    List<Charge> counting(DerivedWrite.Counting counting, Extent increments) {
        List<Charge> charges = new ArrayList<>();
        context.schema()
                .neededBy(counting)
                .flatMap(context.catalog()::document)
                .ifPresent(needed -> charges.add(reading(
                        needed,
                        increments,
                        Figures.count(increments.typical(), "check") + " that the " + needed.collectionId()
                                + " document exists")));
        context.schema()
                .markers()
                .ifPresent(markers ->
                        charges.add(new DocumentChange(markers.asCollection(), Charge.Change.CREATE, List.of())
                                .charge(
                                        context.storage(),
                                        Charge.Cause.GUARD,
                                        increments,
                                        Figures.count(increments.typical(), "marker") + " in "
                                                + markers.path().collectionId())));
        return charges;
    }

    /** Each commit reads the source as it is then. */
    List<Charge> paging(CollectionDef source, CollectionDef searched, Extent found) {
        return Lists.concat(sourceReads(source, found, PAGE_SIZE), lastPage(searched, found));
    }

    List<Charge> feeding(
            DerivedWrite.Feeding feeding, CollectionDef audience, Extent readers, Extent entries, boolean deletes) {
        long chunk = chunkOf(feeding.fanOut());
        List<Charge> charges = new ArrayList<>(sourceReads(feeding.source(), entries, chunk));
        boolean reachesLimit =
                context.values().limitOf(feeding.fanOut().audience()).orElse(Double.POSITIVE_INFINITY)
                        <= readers.typical();
        charges.addAll(reachesLimit ? List.of() : lastPage(audience, readers));
        if (deletes) {
            return charges;
        }
        FeedFields fields = new FeedFields(feeding, context.schema().links());
        for (List<Link.Copy> copies : fields.lookups()) {
            CollectionDef original = copies.get(0).source();
            Extent reads = fields.isShared(copies.get(0)) ? commits(entries, chunk) : entries;
            charges.add(reading(
                    original,
                    reads,
                    Figures.number(reads.typical()) + " from " + original.collectionId() + " for the entries' copies"));
        }
        if (!fields.initial().isEmpty()) {
            charges.add(reading(
                    feeding.holder(),
                    entries,
                    Figures.count(entries.typical(), "check") + " for an entry that is there already"));
        }
        return charges;
    }

    /** A cascade makes sure for each commit that the deleted document has not been created again. */
    List<Charge> cascading(Cascade cascade, Step step, CollectionDef touched, Extent results) {
        if (step instanceof Step.Query) {
            return paging(cascade.source(), touched, results);
        }
        return touched.path().isSingleDocument() ? sourceReads(cascade.source(), Extent.ONE, PAGE_SIZE) : List.of();
    }

    private List<Charge> sourceReads(CollectionDef source, Extent written, long size) {
        String arithmetic = "the " + source.collectionId() + " document again for each commit, ⌈"
                + Figures.number(written.typical()) + " ÷ " + Figures.number((double) size) + "⌉";
        return written.isSurelyZero() ? List.of() : List.of(reading(source, commits(written, size), arithmetic));
    }

    /** After a full page only a further query shows that it was the last. */
    private List<Charge> lastPage(CollectionDef searched, Extent found) {
        return found.typical() > 0 && found.typical() % PAGE_SIZE == 0
                ? List.of(reading(searched, Extent.ONE, "1 empty last page of " + searched.collectionId()))
                : List.of();
    }

    private static Extent commits(Extent written, long size) {
        return written.map(count -> Formula.ceil(count / (double) size));
    }

    private Charge reading(CollectionDef read, Extent documents, String arithmetic) {
        return Meter.fetching(documents, context.bytes(read), false)
                .charge(Charge.Cause.GUARD, read.path(), arithmetic);
    }
}
