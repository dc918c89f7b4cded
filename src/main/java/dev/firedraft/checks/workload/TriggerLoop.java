package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.TriggerLoops;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.copy.SetSync;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Triggers that set each other off without end. */
public final class TriggerLoop implements Check {
    private static final int HOPS_NAMED = 6;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.map(
                TriggerLoops.possible(analysis.schema()), loop -> Advice.checked(usages, finding(loop), fixes(loop)));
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
        List<Refactoring> fixes = Lists.found(
                Lists.distinct(links),
                link -> link.<Optional<Refactoring>>match(
                        reference -> Optional.empty(),
                        copy -> Optional.of(new SetSync(copy, CopyOf.Sync.SNAPSHOT)),
                        sum -> sum.derived()
                                .viaField()
                                .filter(via -> sumsAlone)
                                .map(via -> new AllowNoParent(sum.source().path(), via)),
                        feed -> Optional.of(new StopFanOut(feed, event))));
        return fixes.subList(0, Math.min(HOPS_NAMED, fixes.size()));
    }

    /** Gives a tree a top, where a sum that climbs it ends. */
    private record AllowNoParent(PathTemplate collection, FieldPath reference) implements Refactoring {
        @Override
        public String title() {
            return "Let " + reference + " be null at the top";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            FieldRef ref = FieldRef.of(analysis.model(), collection, reference);
            return Outcome.of(
                    FieldEdits.update(analysis.model(), ref, field -> field.with(Flag.NULLABLE)),
                    "The trigger stops at a document whose " + reference
                            + " is null. Have the app refuse a change that puts a document under itself.");
        }
    }

    /** Ends a fan-out on updates, or the whole of it: without its creates it has nothing to keep up. */
    private record StopFanOut(Link.Feed feed, FanOut.Event event) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Stop fanning out " + (event == FanOut.Event.CREATE ? "" : "updates ") + "to "
                    + feed.holder().collectionId();
        }

        @Override
        public void check(Usages usages) {
            // A grant on a stale copy would go on letting in those whom its source has shut out.
            require(
                    event == FanOut.Event.CREATE
                            || usages.fieldTests(feed.holder()).isEmpty(),
                    "A grant tests the fields of " + feed.holder().collectionId() + ", so they have to stay current.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            Analysis analysis = usages.analysis();
            Set<FanOut.Event> left = feed.fanOut().on().stream()
                    .filter(other -> event != FanOut.Event.CREATE && other != event)
                    .collect(toSet());
            String id = feed.holder().collectionId();
            Notes notes = new Notes();
            notes.note(
                    left.isEmpty()
                            ? "No trigger fills " + id
                                    + " any more. To have a feed again, fan out from a collection of the originals."
                            : "Each document of " + id + " keeps the values that it was made with.");
            if (left.isEmpty() && !feed.holder().access().of(Operation.CREATE).isEmpty()) {
                notes.gain("The grants to create in " + id + " now take effect.");
            }
            CollectionDef holder = Parts.fields(
                    feed.holder(), (path, field) -> event == FanOut.Event.UPDATE ? frozen(analysis, field) : field);
            FanOut fanOut = left.isEmpty() ? null : feed.fanOut().withOn(left);
            return notes.on(CollectionEdits.put(analysis.model(), holder.withFanOut(fanOut)));
        }

        /** A synced copy would get a trigger of its own, and carry the updates on. */
        private Field frozen(Analysis analysis, Field field) {
            CopyOf copy = field.copyOf();
            return copy != null
                            && analysis.links().sourceOf(feed.holder(), copy).equals(Optional.of(feed.source()))
                    ? field.withCopyOf(copy.withSync(CopyOf.Sync.SNAPSHOT))
                    : field;
        }
    }
}
