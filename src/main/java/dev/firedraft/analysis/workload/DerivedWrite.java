package dev.firedraft.analysis.workload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links that one piece of code keeps up together, because they lead from one source to the same documents. */
sealed interface DerivedWrite {
    CollectionDef source();

    CollectionDef holder();

    /** The trigger that does it, with no invocations yet; empty where the client does. */
    Optional<Trigger> trigger();

    record Counting(CollectionDef source, CollectionDef holder, List<Link.Counter> counters) implements DerivedWrite {
        Derived derived() {
            return counters.get(0).derived();
        }

        @Override
        public Optional<Trigger> trigger() {
            boolean movesOnUpdate = canChangeHolder()
                    || Lists.any(
                            counters,
                            counter -> counter.derived().source() instanceof Derived.Sum sum
                                    && source.field(sum.field())
                                            .filter(Field::immutable)
                                            .isEmpty());
            Set<FanOut.Event> events =
                    movesOnUpdate ? Set.of(FanOut.Event.values()) : Set.of(FanOut.Event.CREATE, FanOut.Event.DELETE);
            return derived().by() == Derived.Keeper.TRIGGER
                    ? Optional.of(
                            triggerTo(this, events, "keep " + names(Lists.map(counters, Link.Counter::field)) + " in "))
                    : Optional.empty();
        }

        /** As a task moves to another project. A field that the document's id is made from cannot change. */
        private boolean canChangeHolder() {
            String via = derived().via();
            return via != null
                    && !(source.id() instanceof IdScheme.FromFields id
                            && id.fields().contains(via))
                    && source.field(FieldPath.parse(via))
                            .filter(field -> !field.immutable())
                            .isPresent();
        }
    }

    record Syncing(CollectionDef source, CollectionDef holder, List<Link.Copy> copies) implements DerivedWrite {
        @Override
        public Optional<Trigger> trigger() {
            return Optional.of(triggerTo(
                    this, Set.of(FanOut.Event.UPDATE), "sync " + names(Lists.map(copies, Link.Copy::field)) + " in "));
        }
    }

    record Feeding(CollectionDef source, CollectionDef holder, FanOut fanOut) implements DerivedWrite {
        @Override
        public Optional<Trigger> trigger() {
            return Optional.of(triggerTo(this, fanOut.on(), "fan out to "));
        }
    }

    /** All that a change in this collection can set off. */
    static List<DerivedWrite> allOf(CollectionDef source, Links links) {
        record Destination(
                PathTemplate holder,
                String via,
                Derived.@Nullable Keeper keeper,
                @Nullable FieldPath shardsOf) {}
        List<DerivedWrite> derivedWrites = new ArrayList<>();
        grouped(
                        links.to(source, Link.Counter.class).stream(),
                        counter -> new Destination(
                                counter.holder().path(),
                                requireNonNullElse(counter.derived().via(), ""),
                                counter.derived().by(),
                                counter.derived().shards() == null ? null : counter.field()))
                .forEach(counters ->
                        derivedWrites.add(new Counting(source, counters.get(0).holder(), counters)));
        List<Link.Feed> feeds = links.to(source, Link.Feed.class);
        // A feed that is rewritten on every update already carries its copies along.
        Stream<Link.Copy> synced = links.to(source, Link.Copy.class).stream()
                .filter(copy -> copy.isSynced()
                        && Lists.none(
                                feeds,
                                feed -> feed.holder()
                                                .path()
                                                .equals(copy.holder().path())
                                        && feed.fanOut().on().contains(FanOut.Event.UPDATE)));
        grouped(
                        synced,
                        copy -> new Destination(
                                copy.holder().path(), copy.copyOf().via(), null, null))
                .forEach(copies -> derivedWrites.add(new Syncing(source, copies.get(0).holder(), copies)));
        feeds.forEach(feed -> derivedWrites.add(new Feeding(source, feed.holder(), feed.fanOut())));
        return derivedWrites;
    }

    static String names(List<FieldPath> fields) {
        return Lists.join(fields, FieldPath::toString, " and ");
    }

    private static Trigger triggerTo(DerivedWrite derivedWrite, Set<FanOut.Event> events, String job) {
        PathTemplate target = derivedWrite.holder().path();
        return new Trigger(derivedWrite.source().path(), target, events, job + target, Extent.ZERO);
    }

    private static <T, K> Collection<List<T>> grouped(Stream<T> links, Function<T, K> key) {
        return links.collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
