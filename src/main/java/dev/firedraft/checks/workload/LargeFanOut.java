package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.GuardCharges;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.CommitLoad;
import dev.firedraft.refactor.workload.feed.PullFeed;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** A feed whose most followed author has more recipients than one commit can write. */
public final class LargeFanOut implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.ofType(analysis.links().all(), Link.Feed.class).stream()
                .filter(feed -> commitBytes(analysis, feed).max() > Limits.COMMIT_BYTES)
                .map(feed -> Advice.checked(
                        usages, finding(analysis, feed), ChunkFanOut.of(analysis, feed), new PullFeed(feed)))
                .toList();
    }

    private static Extent commitBytes(Analysis analysis, Link.Feed feed) {
        Long chunk = feed.fanOut().chunkSize();
        return analysis.reach()
                .recipients(feed)
                .atMost(chunk == null ? Double.POSITIVE_INFINITY : chunk.doubleValue())
                .times(CommitLoad.bytesOf(analysis, feed.holder()).typical());
    }

    private static Finding finding(Analysis analysis, Link.Feed feed) {
        double each = CommitLoad.bytesOf(analysis, feed.holder()).typical();
        Extent bytes = commitBytes(analysis, feed);
        boolean generatedFits = GuardCharges.chunkOf(feed.fanOut()) * each <= Limits.COMMIT_BYTES;
        return FindingType.LARGE_FAN_OUT.at(
                bytes.typical() > Limits.COMMIT_BYTES && !generatedFits ? Severity.ERROR : Severity.WARNING,
                Place.of(feed.holder().path()),
                "The fan-out to " + feed.holder().collectionId() + " is too much for one commit",
                "A document of " + feed.source().collectionId() + " goes to "
                        + Phrases.count(analysis.reach().recipients(feed), "recipient")
                        + ", at " + Figures.bytes(each) + " each with its index entries. A commit takes "
                        + Figures.bytes(Limits.COMMIT_BYTES) + ", which is "
                        + Figures.count(Math.floor(Limits.COMMIT_BYTES / each), "recipient")
                        + "; past that nobody gets it. "
                        + (generatedFits
                                ? "The generated trigger writes " + GuardCharges.PAGE_SIZE
                                        + " at a time, and one of your own must write in chunks too."
                                : "Write in chunks, or let readers pull."));
    }

    /** Has a feed's trigger write so many recipients in each commit. */
    private record ChunkFanOut(Link.Feed feed, long size) implements CheckedRefactoring {
        /** Larger commits are allowed, but slow, and more is lost when one fails. */
        private static final int USUAL = 500;

        /** Every copy of the largest document is as large, so the size allows for the worst case where there is one. */
        static ChunkFanOut of(Analysis analysis, Link.Feed feed) {
            Extent bytes = CommitLoad.bytesOf(analysis, feed.holder());
            double each = bytes.isBounded() ? bytes.max() : bytes.typical();
            return new ChunkFanOut(feed, (long) Math.max(1, Math.min(USUAL, Limits.COMMIT_BYTES / each)));
        }

        @Override
        public String title() {
            return "Write " + Figures.count((double) size, "recipient") + " in each commit";
        }

        @Override
        public void check(Usages usages) {
            require(
                    CommitLoad.bytesOf(usages.analysis(), feed.holder()).typical() <= Limits.COMMIT_BYTES,
                    "Even one copy is too large.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            Extent commits =
                    usages.analysis().reach().recipients(feed).map(recipients -> Math.ceil(recipients / (double) size));
            CollectionDef chunked = feed.holder().withFanOut(feed.fanOut().withChunkSize(size));
            return Outcome.of(
                    CollectionEdits.put(usages.model(), chunked),
                    "The trigger pages through the audience, in " + Phrases.count(commits, "commit")
                            + ". The writes cost the same, and some readers see a document before others.",
                    "A trigger that stops half-way runs again, so one of your own must give each copy the id of its source.");
        }
    }
}
