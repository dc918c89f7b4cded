package dev.firedraft.refactor;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.amount.Defaults;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
                : AmountArithmetic.of(delete.runs().typical());
        Amount perDay = AmountArithmetic.product(
                requireNonNullElse(delete.pattern().perDay(), Amount.of(Defaults.CALLS_PER_DAY)), runs);
        return withTrigger(model, "Clean up after " + delete.pattern().name(), perDay, deleted, leftovers, notes);
    }

    /** A trigger on every delete in a collection, of which there are so many a day. */
    private static Model withTrigger(
            Model model,
            String name,
            @Nullable Amount perDay,
            CollectionDef deleted,
            List<Leftover> leftovers,
            Notes notes) {
        PatternEdits.Added added = PatternEdits.add(model, name);
        notes.note("Generate and deploy the trigger “" + added.name() + "”. It runs when a document of "
                + deleted.collectionId() + " is deleted, and its reads and deletes are counted.");
        Step delete = Step.Write.of(Step.WriteKind.DELETE, deleted.path());
        return PatternEdits.update(
                added.model(),
                added.name(),
                pattern -> pattern.withActor(Actor.Plain.SERVER)
                        .withDescription("A trigger on each delete in " + deleted.path() + ".")
                        .withOnDelete(deleted.path())
                        .withPerDay(perDay)
                        .withSteps(after(delete, leftovers, Steps.ids(pattern))));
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
        Map<String, Value> known = parentId == null ? bindings : Map.of();
        String each = loop;
        PathTemplate document = Steps.documentIn(collection, leftover.path());
        List<Step> steps = new ArrayList<>();
        if (!leftover.path().isSingleDocument()) {
            each = ids.apply(id);
            Value owner = Steps.idAt(
                    Step.Get.of(parent).withBindings(bindings),
                    parent.segments().size() - 1);
            List<Clause> where = parentId == null ? List.of() : List.of(Steps.equal(parentId, owner));
            Step query = Step.Query.of(collection).withWhere(where).withUses(Steps.ID_ALONE);
            steps.add(query.withCommon(new Step.Common(each, null, loop, known)));
            known = Steps.bind(known, document, Steps.idOf(each));
        }
        for (Leftover below : leftover.below()) {
            steps.addAll(steps(document, known, each, below, ids));
        }
        steps.add(Step.Write.of(Step.WriteKind.DELETE, document)
                .withBindings(known)
                .withForEach(each));
        return steps;
    }

    /** Has a server delete the subcollections of a document that a step deletes, and so counts what that costs. */
    public record Cascade(StepRef delete, PathTemplate collection, List<PathTemplate> children)
            implements CheckedRefactoring {
        @Override
        public String title() {
            return "Delete what lies under it too";
        }

        @Override
        public void check(Usages usages) {
            require(
                    Steps.path(delete.step()).namesDocuments(),
                    "The delete in " + delete.who() + " names no document.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            CollectionDef deleted = usages.collection(collection);
            List<Leftover> leftovers =
                    Lists.map(children, child -> Leftover.of(usages.catalog(), usages.collection(child)));
            Notes notes = new Notes();
            notes.note(
                    "Each document is found by a read and removed by a delete, as the server libraries' recursive delete does. It is not atomic.");
            if (delete.isClient()) {
                return notes.on(withTrigger(usages.model(), delete, deleted, leftovers, notes));
            }
            Function<AccessPattern, Steps.Splicer> splicers = pattern ->
                    (ref, once, inCommit) -> pattern.equals(delete.pattern()) && ref.position() == delete.position()
                            ? Optional.of(new Steps.Splice(
                                    List.of(), List.of(once), after(once, leftovers, Steps.ids(pattern))))
                            : Optional.empty();
            return notes.on(Steps.splice(usages.model(), usages, deleted, splicers));
        }
    }

    /** Adds the trigger that deletes the subcollections of a document which expires, or which a pattern deletes first. */
    public record OnExpiry(CollectionDef parent, List<CollectionDef> children) implements Refactoring {
        @Override
        public String title() {
            return "Delete what lies under it in a trigger";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            Notes notes = new Notes();
            return notes.on(withTrigger(
                    analysis.model(),
                    "Clean up under " + parent.collectionId(),
                    createsPerDay(analysis),
                    parent,
                    Lists.map(children, child -> Leftover.of(analysis.catalog(), child)),
                    notes));
        }

        /** All that is created is deleted in the end. A formula, so that it follows the scenario; null if nothing creates. */
        private @Nullable Amount createsPerDay(Analysis analysis) {
            Amount all = null;
            for (PatternEstimate pattern : analysis.patterns()) {
                double each = pattern.steps().stream()
                        .flatMap(step -> step.charges().stream())
                        .filter(charge -> charge.collection().equals(parent.path())
                                && charge.change().creates())
                        .mapToDouble(charge -> charge.typical().writes())
                        .sum();
                if (each > 0) {
                    Amount calls =
                            requireNonNullElse(pattern.pattern().perDay(), AmountArithmetic.of(pattern.perDay()));
                    all = AmountArithmetic.sum(all, AmountArithmetic.product(calls, AmountArithmetic.of(each)));
                }
            }
            return all;
        }
    }
}
