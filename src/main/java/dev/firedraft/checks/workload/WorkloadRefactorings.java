package dev.firedraft.checks.workload;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.HotCounters;
import dev.firedraft.refactor.workload.copy.CopyFields;
import dev.firedraft.refactor.workload.copy.DropCopy;
import dev.firedraft.refactor.workload.copy.Join;
import dev.firedraft.refactor.workload.copy.SetSync;
import dev.firedraft.refactor.workload.feed.FanOutOnWrite;
import dev.firedraft.refactor.workload.feed.PullFeed;
import dev.firedraft.refactor.workload.total.ShardCounters;
import dev.firedraft.refactor.workload.total.Unshard;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Denormalising, sharding and fanning out, and the way back from each, as they can be done at one place with or without a finding. */
public final class WorkloadRefactorings {
    /** Where the traffic asks for fewer, enough to see what shards cost. */
    private static final long TRIAL_SHARDS = 10;

    /** A menu is no place for every field of a wide document. */
    private static final int TRIAL_COPIES = 3;

    private WorkloadRefactorings() {}

    /** Empty for a place that names no collection, field or pattern of the model. */
    public static List<Refactoring> at(Analysis analysis, Place place) {
        PathTemplate path = place.collection();
        String pattern = place.pattern();
        Stream<CheckedRefactoring> moves = Stream.empty();
        if (pattern != null) {
            moves = analysis.pattern(pattern).stream().flatMap(StepRefs::of).flatMap(ref -> ofStep(analysis, ref));
        } else if (path != null) {
            FieldPath field = place.field();
            moves = analysis.catalog().document(path).stream()
                    .flatMap(collection -> field == null
                            ? ofCollection(analysis, collection)
                            : PlacedField.allOf(collection).stream()
                                    .filter(placed -> placed.path().equals(field))
                                    .flatMap(placed -> ofField(analysis, collection, placed)));
        }
        Set<String> titles = new HashSet<>();
        return Lists.filter(
                PossibleFixes.possible(new Usages(analysis), moves.toList()), move -> titles.add(move.title()));
    }

    private static Stream<CheckedRefactoring> ofStep(Analysis analysis, StepRef ref) {
        return Stream.concat(
                joins(analysis, Stream.of(ref)).flatMap(join -> CopyFields.bothWays(analysis, join).stream()),
                FanOutOnWrite.of(analysis, ref).stream());
    }

    private static Stream<CheckedRefactoring> ofCollection(Analysis analysis, CollectionDef collection) {
        Stream<CheckedRefactoring> copies = joins(analysis, StepRefs.in(analysis))
                .filter(join -> join.holder().equals(collection))
                .flatMap(join -> CopyFields.bothWays(analysis, join).stream());
        Stream<CheckedRefactoring> feeds = StepRefs.in(analysis)
                .flatMap(ref -> FanOutOnWrite.of(analysis, ref).stream())
                .filter(move -> move.source().equals(collection))
                .map(CheckedRefactoring.class::cast);
        Stream<CheckedRefactoring> back =
                links(analysis, collection, Link.Feed.class).map(PullFeed::new);
        return Stream.of(copies, feeds, back).flatMap(moves -> moves);
    }

    private static Stream<CheckedRefactoring> ofField(Analysis analysis, CollectionDef collection, PlacedField placed) {
        Stream<CheckedRefactoring> ofCopy = links(analysis, collection, Link.Copy.class)
                .filter(copy -> copy.field().equals(placed.path()))
                .flatMap(copy -> Stream.of(
                        new SetSync(copy, copy.isSynced() ? CopyOf.Sync.SNAPSHOT : CopyOf.Sync.TRIGGER),
                        new DropCopy(copy)));
        return Stream.of(ofReference(analysis, collection, placed), ofCopy, ofCounter(analysis, collection, placed))
                .flatMap(moves -> moves);
    }

    /** What the patterns get through it or, where none does, the target's first texts. */
    private static Stream<CheckedRefactoring> ofReference(
            Analysis analysis, CollectionDef collection, PlacedField placed) {
        FieldOrWildcard via = FieldOrWildcard.of(placed.path());
        List<CheckedRefactoring> followed = joins(analysis, StepRefs.in(analysis))
                .filter(join -> join.holder().equals(collection) && join.via().equals(via))
                .flatMap(join -> CopyFields.bothWays(analysis, join).stream())
                .toList();
        Set<FieldPath> copied = links(analysis, collection, Link.Copy.class)
                .map(Link.Copy::copyOf)
                .filter(copy -> copy.via().equals(via))
                .map(CopyOf::field)
                .collect(toSet());
        return !followed.isEmpty()
                ? followed.stream()
                : Stream.ofNullable(placed.field().references())
                        .flatMap(target -> analysis.catalog().document(target).stream())
                        .flatMap(target -> target.commonFields().stream()
                                .filter(field -> field.type() == FieldType.STRING && field.references() == null)
                                .map(field -> FieldPath.of(field.name()))
                                .filter(field -> !copied.contains(field))
                                .limit(TRIAL_COPIES)
                                .map(field -> new CopyFields(
                                        collection, via, target, List.of(field), CopyOf.Sync.TRIGGER, null)));
    }

    private static Stream<CheckedRefactoring> ofCounter(
            Analysis analysis, CollectionDef collection, PlacedField placed) {
        if (placed.field().isSharded()) {
            return Stream.of(new Unshard(collection.path(), placed.path()));
        }
        HotCounters heat = new HotCounters(new Usages(analysis));
        long shards = Math.max(TRIAL_SHARDS, heat.shardsFor(heat.rate(collection.path(), placed.path())));
        return heat.isCounter(collection, placed)
                ? Stream.of(new ShardCounters(collection.path(), Map.of(placed.path(), shards)))
                : Stream.empty();
    }

    private static Stream<Join> joins(Analysis analysis, Stream<StepRef> visits) {
        return visits.flatMap(ref -> Join.of(analysis, ref).stream())
                .filter(join -> !Join.isForUpdate(join.get()) && !join.shown().isEmpty());
    }

    private static <T extends Link> Stream<T> links(Analysis analysis, CollectionDef holder, Class<T> kind) {
        return analysis.links().all().stream()
                .filter(link -> kind.isInstance(link) && link.holder().path().equals(holder.path()))
                .map(kind::cast);
    }
}
