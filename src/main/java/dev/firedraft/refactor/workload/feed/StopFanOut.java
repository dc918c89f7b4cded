package dev.firedraft.refactor.workload.feed;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import java.util.Optional;
import java.util.Set;

/** Ends a fan-out on updates, or the whole of it: without its creates it has nothing to keep up. */
public record StopFanOut(Link.Feed feed, FanOut.Event event) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Stop fanning out " + (event == FanOut.Event.CREATE ? "" : "updates ") + "to "
                + feed.holder().path().collectionId();
    }

    @Override
    public void check(Usages usages) {
        // A grant on a stale copy would go on letting in those whom its source has shut out.
        CheckedRefactoring.require(
                event == FanOut.Event.CREATE || usages.fieldTests(feed.holder()).isEmpty(),
                "A grant tests the fields of " + feed.holder().path().collectionId()
                        + ", so they have to stay current.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Analysis analysis = usages.analysis();
        Set<FanOut.Event> left = feed.fanOut().on().stream()
                .filter(other -> event != FanOut.Event.CREATE && other != event)
                .collect(toSet());
        String id = feed.holder().path().collectionId();
        Notes notes = new Notes();
        notes.note(
                left.isEmpty()
                        ? "No trigger fills " + id
                                + " any more. To have a feed again, fan out from a collection of the originals."
                        : "Each document of " + id + " keeps the values that it was made with.");
        if (left.isEmpty() && !feed.holder().access().of(Operation.CREATE).isEmpty()) {
            notes.gain("The grants to create in " + id + " now take effect.");
        }
        return notes.on(CollectionEdits.update(
                analysis.model(),
                feed.holder().path(),
                holder -> Parts.fields(
                                holder, (path, field) -> event == FanOut.Event.UPDATE ? frozen(analysis, field) : field)
                        .withFanOut(left.isEmpty() ? null : feed.fanOut().withOn(left))));
    }

    /** A synced copy would get a trigger of its own, and carry the updates on. */
    private Field frozen(Analysis analysis, Field field) {
        CopyOf copy = field.copyOf();
        return copy != null && analysis.links().sourceOf(feed.holder(), copy).equals(Optional.of(feed.source()))
                ? field.withCopyOf(new CopyOf(copy.via(), copy.field(), CopyOf.Sync.SNAPSHOT))
                : field;
    }
}
