package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.HotCounters;
import dev.firedraft.refactor.workload.copy.CopyFields;
import dev.firedraft.refactor.workload.copy.DropCopy;
import dev.firedraft.refactor.workload.copy.Join;
import dev.firedraft.refactor.workload.copy.SetSync;
import dev.firedraft.refactor.workload.feed.FanOutOnWrite;
import dev.firedraft.refactor.workload.feed.PullFeed;
import dev.firedraft.refactor.workload.total.ShardCounters;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        List<Refactoring> all = new ArrayList<>();
        if (pattern != null) {
            for (StepRef ref :
                    analysis.pattern(pattern).stream().flatMap(StepRef::of).toList()) {
                all.addAll(copies(analysis, Stream.of(ref), join -> true));
                FanOutOnWrite.of(analysis, ref).ifPresent(all::add);
            }
        } else if (path != null) {
            analysis.catalog().document(path).ifPresent(found -> all.addAll(at(analysis, found, place.field())));
        }
        Set<String> titles = new HashSet<>();
        return Lists.filter(Advice.possible(new Usages(analysis), all), fix -> titles.add(fix.title()));
    }

    private static List<Refactoring> at(Analysis analysis, CollectionDef collection, @Nullable FieldPath field) {
        List<Refactoring> all = new ArrayList<>();
        if (field == null) {
            all.addAll(
                    copies(analysis, StepRef.in(analysis), join -> join.holder().equals(collection)));
            StepRef.in(analysis)
                    .flatMap(ref -> FanOutOnWrite.of(analysis, ref).stream())
                    .filter(fanOut -> fanOut.source().equals(collection))
                    .forEach(all::add);
            all.addAll(Lists.map(links(analysis, collection, Link.Feed.class), PullFeed::new));
        }
        for (PlacedField placed :
                Lists.filter(PlacedField.allOf(collection), each -> each.path().equals(field))) {
            all.addAll(ofReference(analysis, collection, placed));
            for (Link.Copy copy : links(analysis, collection, Link.Copy.class)) {
                if (copy.field().equals(field)) {
                    all.add(new SetSync(copy, copy.isSynced() ? CopyOf.Sync.SNAPSHOT : CopyOf.Sync.TRIGGER));
                    all.add(new DropCopy(copy));
                }
            }
            all.addAll(ofCounter(analysis, collection, placed));
        }
        return all;
    }

    /** What the patterns get through it or, where none does, the target's first texts. */
    private static List<Refactoring> ofReference(Analysis analysis, CollectionDef collection, PlacedField placed) {
        FieldOrWildcard via = FieldOrWildcard.of(placed.path());
        List<Refactoring> followed = copies(
                analysis,
                StepRef.in(analysis),
                join -> join.holder().equals(collection) && join.via().equals(via));
        CollectionDef target = Optional.ofNullable(placed.field().references())
                .flatMap(analysis.catalog()::document)
                .orElse(null);
        if (!followed.isEmpty() || target == null) {
            return followed;
        }
        List<CopyOf> copied = Lists.map(links(analysis, collection, Link.Copy.class), Link.Copy::copyOf);
        return target.commonFields().stream()
                .filter(field -> field.type() == FieldType.STRING && field.references() == null)
                .map(field -> FieldPath.of(field.name()))
                .filter(field -> Lists.none(
                        copied, copy -> copy.via().equals(via) && copy.field().equals(field)))
                .limit(TRIAL_COPIES)
                .<Refactoring>map(
                        field -> new CopyFields(collection, via, target, List.of(field), CopyOf.Sync.TRIGGER, null))
                .toList();
    }

    private static List<Refactoring> ofCounter(Analysis analysis, CollectionDef collection, PlacedField placed) {
        if (placed.field().isSharded()) {
            return List.of(new Unshard(collection.path(), placed.path()));
        }
        HotCounters counters = new HotCounters(new Usages(analysis));
        long shards = Math.max(TRIAL_SHARDS, counters.shardsFor(counters.rate(collection.path(), placed.path())));
        return counters.isCounter(collection, placed)
                ? List.of(new ShardCounters(collection.path(), Map.of(placed.path(), shards)))
                : List.of();
    }

    /** The copies that would make some of these steps needless. */
    private static List<Refactoring> copies(Analysis analysis, Stream<StepRef> steps, Predicate<Join> wanted) {
        return steps.flatMap(ref -> Join.of(analysis, ref).stream())
                .filter(join -> !Join.isForUpdate(join.get()) && !join.shown().isEmpty() && wanted.test(join))
                .<Refactoring>flatMap(join -> CopyFields.bothWays(analysis, join).stream())
                .toList();
    }

    private static <T extends Link> List<T> links(Analysis analysis, CollectionDef holder, Class<T> kind) {
        return Lists.filter(
                Lists.ofType(analysis.links().all(), kind),
                link -> link.holder().path().equals(holder.path()));
    }
    /** Puts a sharded counter back in its document. */
    private record Unshard(PathTemplate collection, FieldPath counter) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Keep " + counter + " in its document";
        }

        @Override
        public void check(Usages usages) {
            Shards.allOf(usages.collection(collection)).stream()
                    .filter(shards -> shards.counter().equals(counter))
                    .forEach(shards ->
                            usages.requireNotInCustomRules(shards.path().collectionId()));
        }

        @Override
        public Outcome rewrite(Usages usages) {
            UnaryOperator<Field> whole = field -> field.derived() == null
                    ? field
                    : field.withDerived(field.derived().withShards(null));
            return Outcome.of(
                    FieldEdits.updateAll(usages.model(), collection, counter, whole),
                    "Add the shards up into " + counter
                            + ", and delete them. The total then costs no further read, and all its writes meet in one document.");
        }
    }
}
