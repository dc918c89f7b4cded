package dev.firedraft.refactor;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps by which a server deletes what a deleted document leaves behind. */
public final class Cleanup {
    /**
     * Documents to delete with their parent.
     *
     * @param parentId the field by which a root collection points at the parent; null for a subcollection
     */
    public record Leftover(PathTemplate path, @Nullable String parentId, List<Leftover> below) {
        public static Leftover of(Catalog catalog, CollectionDef collection) {
            return new Leftover(
                    collection.path(), null, Lists.map(catalog.children(collection), child -> of(catalog, child)));
        }
    }

    private Cleanup() {}

    /** For a server's own delete. */
    public static List<Step> after(Step delete, List<Leftover> leftovers, UnaryOperator<String> ids) {
        return Lists.flatMap(
                leftovers, leftover -> steps(Steps.path(delete), delete.common().bindings(), "", leftover, ids));
    }

    /** For a client's delete: a trigger, so that no client needs a grant to list and delete what others wrote. */
    public static Model withTrigger(
            Model model, StepRef delete, CollectionDef deleted, List<Leftover> leftovers, Notes notes) {
        Step.Common common = delete.step().common();
        Amount runs = common.forEach().isEmpty()
                        && common.times() != null
                        && delete.pattern().steps().contains(delete.step())
                ? common.times()
                : AmountArithmetic.of(delete.estimate().runs().typical());
        Amount perDay = AmountArithmetic.product(
                requireNonNullElse(delete.pattern().perDay(), Amount.of(Defaults.CALLS_PER_DAY)), runs);
        return withTrigger(model, "Clean up after " + delete.pattern().name(), perDay, deleted, leftovers, notes);
    }

    /** A trigger on every delete in a collection, of which there are so many a day. */
    public static Model withTrigger(
            Model model,
            String name,
            @Nullable Amount perDay,
            CollectionDef deleted,
            List<Leftover> leftovers,
            Notes notes) {
        PatternEdits.Added added = PatternEdits.add(model, name);
        notes.note("Write the trigger “" + added.name() + "”. It runs when a document of "
                + deleted.path().collectionId() + " is deleted, and its reads and deletes are counted.");
        return PatternEdits.update(
                added.model(),
                added.name(),
                pattern -> pattern.withActor(Actor.Plain.SERVER)
                        .withDescription("A trigger on each delete in " + deleted.path() + ".")
                        .withPerDay(perDay)
                        .withSteps(after(
                                Step.Write.of(Step.WriteKind.DELETE, deleted.path()), leftovers, Steps.ids(pattern))));
    }

    private static List<Step> steps(
            PathTemplate parent,
            Map<String, Value> bindings,
            String loop,
            Leftover leftover,
            UnaryOperator<String> ids) {
        String parentId = leftover.parentId();
        String id = leftover.path().collectionId();
        PathTemplate collection =
                parentId == null ? parent.child(id) : leftover.path().collection();
        Step.Common common = Step.Common.NONE
                .withBindings(parentId == null ? bindings : Map.of())
                .withForEach(loop);
        PathTemplate document = collection.child(leftover.path().lastSegment());
        List<Step> steps = new ArrayList<>();
        if (!leftover.path().isSingleDocument()) {
            String found = ids.apply(id);
            Step.Get owner = Step.Get.of(parent).withCommon(Step.Common.NONE.withBindings(bindings));
            steps.add(Step.Query.of(collection)
                    .withWhere(
                            parentId == null
                                    ? List.of()
                                    : List.of(Steps.equal(
                                            parentId,
                                            Steps.idAt(owner, parent.segments().size() - 1))))
                    .withUses(Steps.ID_ALONE)
                    .withCommon(common.withId(found)));
            document = collection.child(Steps.wildcard(
                    collection, PathTemplate.wildcardName(leftover.path().lastSegment())));
            common = Steps.binding(common.bindings(), document.lastSegment(), Steps.idOf(found))
                    .withForEach(found);
        }
        for (Leftover below : leftover.below()) {
            steps.addAll(steps(document, common.bindings(), common.forEach(), below, ids));
        }
        steps.add(Step.Write.of(Step.WriteKind.DELETE, document).withCommon(common));
        return steps;
    }
}
