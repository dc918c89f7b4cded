package dev.firedraft.refactor.workload;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompanionFields;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.ExemptField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Puts a field with a few random values ahead of a rising one in every index, so that each index has that many ends. */
public record ShardTimestamp(PathTemplate collection, FieldPath field, long shards) implements CheckedRefactoring {
    /** Each query has to list them all. */
    private static final int MOST = 300;

    @Override
    public String title() {
        return "Spread " + field + " over " + Figures.count((double) shards, "shard");
    }

    @Override
    public void check(Usages usages) {
        require(shards <= MOST, "It would take more than " + MOST + " shards.");
        for (StepRef ref : queries(usages)) {
            Step.Query query = ref.query();
            require(
                    Clause.comparisons(query.where()).noneMatch(filter -> filter.operator() == Operator.NOT_IN),
                    ref.who() + " has a not-in, which cannot stand beside the list of shards.");
            require(
                    alternatives(ref) * shards <= Disjunctions.LIMIT
                            || (alternatives(ref) == 1 && query.offset() == null),
                    ref.who() + " has no room for a list of " + shards + " shards.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        String id = collection.collectionId();
        String name = CompanionFields.freeName(usages.catalog().group(id), FieldPath.of("shard"), "shard");
        List<Value> all = LongStream.range(0, shards)
                .<Value>mapToObj(number -> new Value.Decimal(BigDecimal.valueOf(number)))
                .toList();
        // Its own index would have as few ends as it has values, and no query needs it.
        Field shard = Field.of(name, FieldType.INTEGER)
                .withDescription("Picked at random, to spread the indexes on " + field + ".")
                .withAllowed(all)
                .with(Flag.IMMUTABLE)
                .with(Flag.UNINDEXED);
        Clause anyShard = new Clause.Compare(FieldPath.of(name), Operator.IN, new Value.ListOf(all));
        Set<Step> sharded = Set.copyOf(Lists.map(queries(usages), StepRef::step));
        UnaryOperator<Step.Query> overShards = query -> query.withWhere(Lists.insert(query.where(), 0, anyShard))
                .withChunkSize(shards > Disjunctions.LIMIT ? Long.valueOf(Disjunctions.LIMIT) : query.chunkSize());
        Model model = Parts.steps(
                usages.model(),
                (pattern, step) ->
                        step instanceof Step.Query query && sharded.contains(query) ? overShards.apply(query) : step);
        model = Parts.collections(
                model,
                each -> each.collectionId().equals(id) && each.has(field)
                        ? each.withFields(Lists.append(each.fields(), shard))
                        : each);
        model = Parts.indexes(model, kept -> Lists.map(kept, index -> behindShard(index, name)));
        Analysis spread = Analysis.of(model, usages.analysis().scenario());
        return Outcome.of(
                new ExemptField(collection, field).apply(spread).model(),
                "Give each document a random " + name + " from 0 to " + (shards - 1)
                        + ", the stored ones too: a query misses those that lack it.",
                "Every query by " + field + " now asks for all the shards. Delete the old indexes on " + field
                        + ", or they stay as hot as before.");
    }

    private CompositeIndex behindShard(CompositeIndex index, String name) {
        boolean holdsIt = index.collectionGroup().equals(collection.collectionId())
                && Lists.any(index.fields(), part -> part.path().equals(field));
        List<IndexField> fields =
                Lists.insert(index.fields(), 0, new IndexField(FieldPath.of(name), IndexMode.Plain.ASCENDING));
        return holdsIt ? new CompositeIndex(index.collectionGroup(), index.scope(), fields, index.options()) : index;
    }

    /** Firestore keys indexes by collection id, so the queries of every namesake count. */
    private List<StepRef> queries(Usages usages) {
        List<StepRef> steps = Lists.flatMap(usages.catalog().group(collection.collectionId()), usages::steps);
        return Lists.filter(
                steps,
                ref -> ref.step() instanceof Step.Query query
                        && Steps.queried(query).contains(field));
    }

    private static long alternatives(StepRef ref) {
        return Math.min(
                Integer.MAX_VALUE,
                Disjunctions.count(requireNonNull(ref.estimate().query()).shape()));
    }
}
