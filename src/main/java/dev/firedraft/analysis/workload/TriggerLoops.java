package dev.firedraft.analysis.workload;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the derived writes that set themselves off without end.
 *
 * <p>Only a create leads to a create and only a delete to a delete, so a cycle has one kind of write. Deletes run out of
 * documents, and a write that changes nothing raises no event, which ends a cycle of copies. That leaves fan-outs that make
 * new documents, and sums that add to themselves.
 */
public final class TriggerLoops {
    /**
     * One cycle of triggers.
     *
     * @param hops each sets off the next, and the last sets off the first
     * @param certain false where each round moves on to another document, so that it ends unless references form a cycle
     */
    public record Loop(List<Hop> hops, boolean certain) {
        /** Each collection whose change sets off the next trigger, in order. */
        public List<PathTemplate> collections() {
            return Lists.map(hops, hop -> hop.from().collection());
        }
    }

    /** A trigger that watches one thing and writes another. */
    public record Hop(Link link, Watched from, Watched to) {
        public boolean isRunBy(Charge charge) {
            Trigger trigger = charge.trigger();
            return trigger != null
                    && charge.typical().invocations() > 0
                    && from.collection().equals(trigger.source())
                    && to.collection().equals(trigger.target());
        }
    }

    /** A field of a collection; {@code __name__} stands for the creation of a document. */
    public record Watched(PathTemplate collection, FieldPath field) {}

    private final Map<PathTemplate, List<Hop>> byTarget = new HashMap<>();
    private final List<Watched> starts = new ArrayList<>();

    private TriggerLoops(Schema schema) {
        for (CollectionDef source : schema.catalog().collections()) {
            for (DerivedWrite derivedWrite : schema.derivedWrites(source)) {
                boolean onUpdate = derivedWrite.events().orElse(Set.of()).contains(FanOut.Event.UPDATE);
                derivedWrite
                        .<Runnable>match(
                                counting -> () -> Lists.filter(counting.counters(), counter -> onUpdate)
                                        .forEach(this::addSum),
                                syncing -> () -> syncing.copies().forEach(this::addCopy),
                                feeding -> () -> addFeed(feeding, schema.links()))
                        .run();
            }
        }
    }

    /** The loops that never end once a write has set them off. */
    public static List<Loop> certain(Schema schema) {
        return Lists.filter(possible(schema), Loop::certain);
    }

    /** Those of {@link #certain}, and those that end or not depending on the data. */
    public static List<Loop> possible(Schema schema) {
        return Lists.found(new TriggerLoops(schema).cycles(), TriggerLoops::asLoop);
    }

    private void addFeed(DerivedWrite.Feeding feeding, Links links) {
        CollectionDef source = feeding.source();
        Link.Feed feed = new Link.Feed(feeding.holder(), feeding.fanOut(), source);
        if (feed.fanOut().on().contains(FanOut.Event.CREATE)) {
            starts.add(add(feed, source, FieldPath.DOCUMENT_NAME, FieldPath.DOCUMENT_NAME));
        }
        if (feed.fanOut().on().contains(FanOut.Event.UPDATE)) {
            Lists.filter(links.to(source, Link.Copy.class), copy -> isSame(copy.holder(), feed.holder()))
                    .forEach(copy -> add(feed, source, copy.copyOf().field(), copy.field()));
            feed.holder().allFields().stream()
                    .filter(field -> field.copyOf() == null && field.derived() == null)
                    .map(Field::original)
                    .filter(field -> source.field(field).isPresent())
                    .forEach(field -> add(feed, source, field, field));
        }
    }

    private void addCopy(Link.Copy copy) {
        add(copy, copy.source(), copy.copyOf().field(), copy.field());
    }

    /** A count does not move when a field changes, and shards lie outside the document that a trigger watches. */
    private void addSum(Link.Counter counter) {
        if (counter.derived().source() instanceof Derived.Sum sum
                && counter.derived().shards() == null) {
            starts.add(add(counter, counter.source(), sum.field(), counter.field()));
        }
    }

    private Watched add(Link link, CollectionDef source, FieldPath read, FieldPath written) {
        Watched target = new Watched(link.holder().path(), written);
        byTarget.computeIfAbsent(target.collection(), path -> new ArrayList<>())
                .add(new Hop(link, new Watched(source.path(), read), target));
        return target;
    }

    /** A value has one origin, so a walk back from effect to cause never branches, and passes each field once. */
    private List<List<Hop>> cycles() {
        List<List<Hop>> cycles = new ArrayList<>();
        Set<Watched> seen = new HashSet<>();
        for (Watched start : starts) {
            List<Hop> walk = new ArrayList<>();
            Optional<Hop> cause = causeOf(start);
            while (cause.isPresent() && seen.add(cause.get().to())) {
                walk.add(cause.get());
                cause = causeOf(cause.get().from());
            }
            int closes = cause.map(walk::indexOf).orElse(-1);
            if (closes >= 0) {
                List<Hop> cycle = new ArrayList<>(walk.subList(closes, walk.size()));
                Collections.reverse(cycle);
                cycles.add(List.copyOf(cycle));
            }
        }
        return cycles;
    }

    /** The member of a copied map comes from the same member of the original. */
    private Optional<Hop> causeOf(Watched effect) {
        List<String> path = effect.field().segments();
        if (path.size() > Limits.FIELD_DEPTH) {
            return Optional.empty();
        }
        return Lists.first(
                        byTarget.getOrDefault(effect.collection(), List.of()),
                        hop -> effect.field().startsWith(hop.to().field()))
                .map(hop -> {
                    List<String> member =
                            path.subList(hop.to().field().segments().size(), path.size());
                    FieldPath original =
                            new FieldPath(Lists.concat(hop.from().field().segments(), member));
                    return new Hop(hop.link(), new Watched(hop.from().collection(), original), effect);
                });
    }

    private static Optional<Loop> asLoop(List<Hop> cycle) {
        List<Link> links = Lists.map(cycle, Hop::link);
        if (cycle.get(0).to().field().isDocumentName()) {
            return Optional.of(new Loop(cycle, true))
                    .filter(loop -> Lists.any(links, link -> makesNewIds(link.holder())));
        }
        List<Link.Counter> sums = Lists.ofType(links, Link.Counter.class);
        // Sums alone climb a tree, and stop at its top if it can have one.
        if (sums.isEmpty() || (sums.size() == links.size() && Lists.any(sums, TriggerLoops::canLackHolder))) {
            return Optional.empty();
        }
        boolean returns = IntStream.range(0, links.size())
                .noneMatch(at -> movesOn(links.get(at), links.get((at + 1) % links.size())));
        return Optional.of(new Loop(cycle, returns));
    }

    /** Where ids come from the data, a second round finds its documents there already, and creates none. */
    private static boolean makesNewIds(CollectionDef feed) {
        return !feed.path().isSingleDocument()
                && feed.id()
                        .match(
                                auto -> true,
                                uid -> false,
                                sequential -> true,
                                sized -> true,
                                other -> false,
                                from -> false);
    }

    private static boolean canLackHolder(Link.Counter sum) {
        return sum.derived()
                .viaField()
                .flatMap(sum.source()::field)
                .filter(via -> via.optional() || via.nullable() || via.type() == FieldType.ARRAY)
                .isPresent();
    }

    /** Whether a value is copied from one document and summed into another of its collection, as the cost of a part is. */
    private static boolean movesOn(Link first, Link next) {
        if (!(first instanceof Link.Copy copy
                && next instanceof Link.Counter sum
                && isSame(copy.source(), sum.holder())
                && !sum.holder().path().isSingleDocument())) {
            return false;
        }
        int above = sum.holder().path().segments().size() - 1;
        FieldOrWildcard up = Objects.requireNonNullElseGet(
                sum.derived().via(), () -> FieldOrWildcard.at(sum.source().path(), above));
        // A field named as a wildcard of its path is taken to repeat it, as for a collection-group query.
        return !up.name().equals(copy.copyOf().via().name());
    }

    private static boolean isSame(CollectionDef one, CollectionDef other) {
        return one.path().equals(other.path());
    }
}
