package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.CommitLoad;
import dev.firedraft.refactor.workload.feed.ChunkFanOut;
import dev.firedraft.refactor.workload.feed.PullFeed;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import java.util.List;
import java.util.stream.Stream;

/** A feed whose most followed author has more recipients than one commit can write. */
public final class LargeFanOut implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return analysis.links().all().stream()
                .flatMap(link -> link instanceof Link.Feed feed ? Stream.of(feed) : Stream.empty())
                .filter(feed -> commitBytes(analysis, feed).max() > Limits.COMMIT_BYTES)
                .map(feed -> PossibleFixes.advice(
                        usages, finding(analysis, feed), List.of(ChunkFanOut.of(analysis, feed), new PullFeed(feed))))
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
        return FindingType.LARGE_FAN_OUT.at(
                bytes.typical() > Limits.COMMIT_BYTES ? Severity.ERROR : Severity.WARNING,
                Place.of(feed.holder().path()),
                "The fan-out to " + feed.holder().path().collectionId() + " is too much for one commit",
                "A document of " + feed.source().path().collectionId() + " goes to "
                        + Phrases.count(analysis.reach().recipients(feed), "recipient")
                        + ", at " + Figures.bytes(each) + " each with its index entries. A commit takes "
                        + Figures.bytes(Limits.COMMIT_BYTES) + ", which is "
                        + Figures.count(Math.floor(Limits.COMMIT_BYTES / each), "recipient")
                        + "; past that nobody gets it. Write in chunks, or let readers pull.");
    }
}
