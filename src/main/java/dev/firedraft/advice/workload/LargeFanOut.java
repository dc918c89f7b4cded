package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Phrases;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.commit.CommitLoad;
import dev.firedraft.advice.workload.fix.feed.ChunkFanOut;
import dev.firedraft.advice.workload.fix.feed.PullFeed;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Place;
import dev.firedraft.model.link.Link;
import java.util.List;
import java.util.stream.Stream;

/** A feed whose most followed author has more recipients than one commit can write. */
final class LargeFanOut implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return analysis.links().all().stream()
                .flatMap(link -> link instanceof Link.Feed feed ? Stream.of(feed) : Stream.empty())
                .filter(feed -> commitBytes(analysis, feed).max() > Limits.COMMIT_BYTES)
                .map(feed -> Offers.advice(
                        survey, finding(analysis, feed), List.of(ChunkFanOut.of(analysis, feed), new PullFeed(feed))))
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
        return new Finding(
                "large-fan-out",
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
