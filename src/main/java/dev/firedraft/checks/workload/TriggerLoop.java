package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.TriggerLoops;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.copy.SetSync;
import dev.firedraft.refactor.workload.feed.StopFanOut;
import dev.firedraft.refactor.workload.total.AllowNoParent;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Triggers that set each other off without end. */
public final class TriggerLoop implements Check {
    private static final int HOPS_NAMED = 6;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.map(
                TriggerLoops.possible(analysis.schema()),
                loop -> PossibleFixes.advice(usages, finding(loop), fixes(loop)));
    }

    private static Finding finding(TriggerLoops.Loop loop) {
        List<TriggerLoops.Hop> hops = loop.hops();
        TriggerLoops.Watched first = hops.get(0).from();
        boolean creates = first.field().isDocumentName();
        Place place = creates ? Place.of(first.collection()) : Place.of(first.collection(), first.field());
        String cause = creates ? "A create in " + first.collection().collectionId() : "A change of " + name(first);
        String round = "One round: "
                + Lists.join(hops.subList(0, Math.min(HOPS_NAMED, hops.size())), TriggerLoop::step, ", then ")
                + (hops.size() > HOPS_NAMED ? ", and " + (hops.size() - HOPS_NAMED) + " more. " : ". ");
        if (!loop.certain()) {
            return FindingType.TRIGGER_LOOP.at(
                    Severity.WARNING,
                    place,
                    cause + " can set itself off without end",
                    round
                            + "Each round moves on to another document, so it ends only while the references form no cycle."
                            + " Firestore does not see to that, and the estimate counts one round. Have the app refuse"
                            + " such a reference, or break the loop.");
        }
        return FindingType.TRIGGER_LOOP.at(
                place,
                cause + " sets itself off without end",
                round + "Each round starts the next, so the writes and the bill have no bound. " + remedy(loop));
    }

    private static String step(TriggerLoops.Hop hop) {
        if (hop.to().field().isDocumentName()) {
            return "each new document of " + hop.from().collection().collectionId() + " is fanned out to new ones in "
                    + hop.to().collection().collectionId();
        }
        return name(hop.from())
                + (hop.link() instanceof Link.Counter ? " is summed into " : " is copied to ")
                + name(hop.to());
    }

    private static String name(TriggerLoops.Watched watched) {
        return watched.collection().collectionId() + "." + watched.field();
    }

    private static String remedy(TriggerLoops.Loop loop) {
        if (loop.hops().get(0).from().field().isDocumentName()) {
            return "Fan out from a collection that no fan-out on the loop fills.";
        }
        return Lists.all(loop.hops(), hop -> hop.link() instanceof Link.Counter)
                ? "If these documents form a tree, let the reference of its top be null."
                : "Stop syncing a copy, or sum a field that does not come from the total.";
    }

    private static List<Refactoring> fixes(TriggerLoops.Loop loop) {
        List<Link> links = Lists.map(loop.hops(), TriggerLoops.Hop::link);
        FanOut.Event event =
                loop.hops().get(0).from().field().isDocumentName() ? FanOut.Event.CREATE : FanOut.Event.UPDATE;
        boolean sumsAlone = Lists.all(links, Link.Counter.class::isInstance);
        List<Refactoring> fixes = new ArrayList<>();
        for (Link link : Lists.distinct(links)) {
            if (link instanceof Link.Copy copy) {
                fixes.add(new SetSync(copy, CopyOf.Sync.SNAPSHOT));
            } else if (link instanceof Link.Feed feed) {
                fixes.add(new StopFanOut(feed, event));
            } else if (link instanceof Link.Counter sum && sumsAlone) {
                sum.derived()
                        .viaField()
                        .ifPresent(
                                via -> fixes.add(new AllowNoParent(sum.source().path(), via)));
            }
        }
        return fixes.subList(0, Math.min(HOPS_NAMED, fixes.size()));
    }
}
