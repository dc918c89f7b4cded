package dev.firedraft.refactor.workload.total;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;

/** Spreads counters of one collection over so many documents each. */
public record ShardCounters(PathTemplate collection, Map<FieldPath, Long> shards) implements CheckedRefactoring {
    @Override
    public String title() {
        return shards.entrySet().stream()
                .map(entry -> entry.getKey() + " over "
                        + Figures.count(entry.getValue().doubleValue(), "shard"))
                .collect(joining(" and ", "Spread ", ""));
    }

    @Override
    public void check(Usages usages) {
        CollectionDef holder = usages.collection(collection);
        for (FieldPath counter : shards.keySet()) {
            usages.requireOnlyShown(holder, counter);
            require(
                    !holder.has(
                            counter,
                            field -> field.constraint(Constraint.Range.class).isPresent()),
                    counter + " has a range, and rules cannot add up its shards to check that.");
            require(
                    Lists.none(usages.steps(holder), ref -> ref.passedOn().contains(counter)),
                    "A later step takes " + counter + " from the document.");
            for (StepRef ref : usages.steps(holder)) {
                require(
                        !decidesBy(ref, holder, counter),
                        ref.who() + " reads " + counter + " in a transaction, which would have to lock every shard.");
            }
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        CollectionDef sharded = Parts.fields(usages.collection(collection), (path, field) -> {
            Long count = shards.get(path);
            if (count == null || field.name().isEmpty()) {
                return field;
            }
            if (field.derived() == null) {
                notes.note(path
                        + " becomes a declared counter: it starts at 0, and clients move it only as the patterns do.");
            }
            Derived derived = requireNonNullElse(
                    field.derived(), new Derived(new Derived.Free(), Derived.Keeper.CLIENT, null, null));
            notes.note(
                    "Each change of " + path + " goes to a shard picked at random. To show the total takes "
                            + Figures.count(count.doubleValue(), "more read")
                            + " for each document, and no query can filter or sort by it. List the fields that each screen uses, so that only those that need it pay.");
            return field.withDerived(derived.withShards(count));
        });
        Model model = CollectionEdits.put(usages.model(), sharded);
        // Rules cannot tell which shard a commit moves, so a client could forge a count or a sum.
        for (Link.Counter counter : Lists.ofType(usages.links().all(), Link.Counter.class)) {
            if (counter.holder().path().equals(collection)
                    && shards.containsKey(counter.field())
                    && counter.derived().by() == Derived.Keeper.CLIENT
                    && !Grants.of(counter.source(), Operation.CREATE, Operation.DELETE)
                            .isEmpty()) {
                model = new KeepByTrigger(counter).in(model, usages.catalog(), notes);
            }
        }
        return notes.on(model);
    }

    /** As a sale checks the stock before it lowers it. A declared counter is moved without a look, unless a step says it looks. */
    private static boolean decidesBy(StepRef ref, CollectionDef holder, FieldPath counter) {
        List<FieldPath> uses = ref.uses();
        boolean declared = holder.field(counter).map(Field::derived).isPresent();
        return ref.reads() && ref.isInTransaction() && (uses.contains(counter) || (uses.isEmpty() && !declared));
    }
}
