package dev.firedraft.refactor.workload.feed;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.Limits;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.CommitLoad;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;

/** Has a feed's trigger write so many recipients in each commit. */
public record ChunkFanOut(Link.Feed feed, long size) implements CheckedRefactoring {
    /** Larger commits are allowed, but slow, and more is lost when one fails. */
    private static final int USUAL = 500;

    /** Every copy of the largest document is as large, so the size allows for the worst case where there is one. */
    public static ChunkFanOut of(Analysis analysis, Link.Feed feed) {
        Extent bytes = CommitLoad.bytesOf(analysis, feed.holder());
        return new ChunkFanOut(feed, (long) Math.max(
                1, Math.min(USUAL, Limits.COMMIT_BYTES / (bytes.isBounded() ? bytes.max() : bytes.typical()))));
    }

    @Override
    public String title() {
        return "Write " + Figures.count((double) size, "recipient") + " in each commit";
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(
                CommitLoad.bytesOf(usages.analysis(), feed.holder()).typical() <= Limits.COMMIT_BYTES,
                "Even one copy is too large.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Extent commits =
                usages.analysis().reach().recipients(feed).map(recipients -> Math.ceil(recipients / (double) size));
        return Outcome.of(
                CollectionEdits.update(
                        usages.model(),
                        feed.holder().path(),
                        holder -> holder.withFanOut(feed.fanOut().withChunkSize(size))),
                "The trigger pages through the audience, in " + Phrases.count(commits, "commit")
                        + ". The writes cost the same, and some readers see a document before others.",
                "A trigger that stops half-way runs again from the start, so give each copy the id of its source.");
    }
}
