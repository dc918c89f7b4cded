package dev.firedraft.schema;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.support.Lists;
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
public sealed interface DerivedWrite {
    CollectionDef source();

    CollectionDef holder();

    /** The changes of the source on which a trigger does it; empty where the client does. */
    Optional<Set<FanOut.Event>> events();

    /** What it does: {@code keep likeCount in posts/{postId}}. */
    String job();

    record Counting(CollectionDef source, CollectionDef holder, List<Link.Counter> counters) implements DerivedWrite {
        public Derived derived() {
            return counters.get(0).derived();
        }

        @Override
        public Optional<Set<FanOut.Event>> events() {
            boolean movesOnUpdate = canChangeHolder()
                    || Lists.any(
                            Lists.found(counters, counter -> counter.derived().summed()),
                            summed -> source.field(summed)
                                    .filter(Field::immutable)
                                    .isEmpty());
            return Optional.of(
                            movesOnUpdate
                                    ? Set.of(FanOut.Event.values())
                                    : Set.of(FanOut.Event.CREATE, FanOut.Event.DELETE))
                    .filter(events -> derived().by() == Derived.Keeper.TRIGGER);
        }

        @Override
        public String job() {
            return "keep " + names(Lists.map(counters, Link.Counter::field)) + " in " + holder.path();
        }

        /** As a task moves to another project. A field that the document's id is made from cannot change. */
        private boolean canChangeHolder() {
            return derived()
                    .viaField()
                    .filter(via -> !source.idFields().contains(via))
                    .flatMap(source::field)
                    .filter(field -> !field.immutable())
                    .isPresent();
        }
    }

    record Syncing(CollectionDef source, CollectionDef holder, List<Link.Copy> copies) implements DerivedWrite {
        @Override
        public Optional<Set<FanOut.Event>> events() {
            return Optional.of(Set.of(FanOut.Event.UPDATE));
        }

        @Override
        public String job() {
            return "sync " + names(Lists.map(copies, Link.Copy::field)) + " in " + holder.path();
        }
    }

    record Feeding(CollectionDef source, CollectionDef holder, FanOut fanOut) implements DerivedWrite {
        @Override
        public Optional<Set<FanOut.Event>> events() {
            return Optional.of(fanOut.on());
        }

        @Override
        public String job() {
            return "fan out to " + holder.path();
        }
    }

    /** All that a change in this collection can set off. */
    static List<DerivedWrite> allOf(CollectionDef source, Links links) {
        record Destination(
                PathTemplate holder,
                @Nullable FieldOrWildcard via,
                Derived.@Nullable Keeper keeper,
                @Nullable FieldPath shardsOf) {}
        List<DerivedWrite> derivedWrites = new ArrayList<>();
        grouped(
                        links.to(source, Link.Counter.class).stream(),
                        counter -> new Destination(
                                counter.holder().path(),
                                counter.derived().via(),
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
                .forEach(copies ->
                        derivedWrites.add(new Syncing(source, copies.get(0).holder(), copies)));
        feeds.forEach(feed -> derivedWrites.add(new Feeding(source, feed.holder(), feed.fanOut())));
        return derivedWrites;
    }

    static String names(List<FieldPath> fields) {
        return Lists.join(fields, FieldPath::toString, " and ");
    }

    private static <T, K> Collection<List<T>> grouped(Stream<T> links, Function<T, K> key) {
        return links.collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Counting, R> ifCounting, Function<Syncing, R> ifSyncing, Function<Feeding, R> ifFeeding) {
        if (this instanceof Counting it) {
            return ifCounting.apply(it);
        }
        if (this instanceof Syncing it) {
            return ifSyncing.apply(it);
        }
        return ifFeeding.apply((Feeding) this);
    }
}
