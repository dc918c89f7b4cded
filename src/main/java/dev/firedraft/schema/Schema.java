package dev.firedraft.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a model's collections, fields and steps mean, worked out once. It leaves out what a wrong model leaves unclear. */
public final class Schema {
    private final Model model;
    private final Catalog catalog;
    private final Links links;
    private final List<Shards> shards;
    private final List<Claims> claims;
    private final @Nullable Markers markers;
    private final Set<Cascade> cascades = new LinkedHashSet<>();
    private final Catalog stored;
    private final Map<PathTemplate, List<DerivedWrite>> derivedWrites = new HashMap<>();
    private final IdentityHashMap<AccessPattern, Bindings> bindings = new IdentityHashMap<>();

    private final Map<PathTemplate, List<Written>> writes = new HashMap<>();

    /** A write, with the pattern that makes it. */
    public record Written(AccessPattern pattern, Step.Write step) {}

    public Schema(Model model) {
        this.model = model;
        catalog = new Catalog(model);
        links = new Links(catalog);
        shards = Lists.flatMap(catalog.collections(), Shards::allOf);
        claims = Lists.flatMap(catalog.collections(), Claims::allOf);
        catalog.collections().forEach(source -> derivedWrites.put(source.path(), DerivedWrite.allOf(source, links)));
        boolean triggersCount = Lists.any(
                Lists.ofType(links.all(), Link.Counter.class),
                counter -> counter.derived().by() == Derived.Keeper.TRIGGER);
        markers = triggersCount ? Markers.beside(catalog) : null;
        List<CollectionDef> implied = Lists.concat(
                Lists.concat(Lists.map(shards, Shards::asCollection), Lists.map(claims, Claims::asCollection)),
                markers == null ? List.<CollectionDef>of() : List.of(markers.asCollection()));
        stored = implied.isEmpty() ? catalog : new Catalog(Lists.concat(catalog.collections(), implied));
        for (AccessPattern pattern : model.patterns()) {
            Bindings known = new Bindings(pattern.allSteps());
            bindings.put(pattern, known);
            Cascade.of(pattern, catalog, known).ifPresent(cascades::add);
        }
        for (AccessPattern pattern : model.patterns()) {
            for (Step step : pattern.allSteps()) {
                if (step instanceof Step.Write write) {
                    stored.document(write.path())
                            .ifPresent(found -> writes.computeIfAbsent(found.path(), path -> new ArrayList<>())
                                    .add(new Written(pattern, write)));
                }
            }
        }
    }

    public List<Written> writesTo(CollectionDef collection) {
        return writes.getOrDefault(collection.path(), List.of());
    }

    public Model model() {
        return model;
    }

    /** The collections that the model lists. */
    public Catalog catalog() {
        return catalog;
    }

    /** Those, and the collections that they imply: the shards of counters, the claims of unique values, and the triggers' markers. */
    public Catalog stored() {
        return stored;
    }

    public Links links() {
        return links;
    }

    public List<Shards> shards() {
        return shards;
    }

    public List<Claims> claims() {
        return claims;
    }

    /** All that a change in this collection can set off. */
    public List<DerivedWrite> derivedWrites(CollectionDef source) {
        return derivedWrites.getOrDefault(source.path(), List.of());
    }

    /** Also for a pattern that the model does not have yet. */
    public Bindings bindings(AccessPattern pattern) {
        return Objects.requireNonNullElseGet(bindings.get(pattern), () -> new Bindings(pattern.allSteps()));
    }

    /** Empty where no trigger keeps a counter. */
    public Optional<Markers> markers() {
        return Optional.ofNullable(markers);
    }

    /** Patterns that delete the same documents are one trigger. */
    public List<Cascade> cascades() {
        return List.copyOf(cascades);
    }

    public Optional<Cascade> cascade(AccessPattern pattern) {
        return pattern.onDelete() == null ? Optional.empty() : Cascade.of(pattern, catalog, bindings(pattern));
    }

    /**
     * The document that a counter's trigger reads first. An increment creates a shard or a summary document that is missing, and
     * must not bring one back under a document that is gone.
     */
    public Optional<PathTemplate> neededBy(DerivedWrite.Counting counting) {
        PathTemplate holder = counting.holder().path();
        if (!holder.isSingleDocument()) {
            return Optional.of(holder).filter(any -> counting.derived().shards() != null);
        }
        return Lists.first(cascades(), cascade -> cascade.paths().contains(holder))
                .map(cascade -> cascade.source().path())
                .map(source -> source.isPrefixOf(holder) ? source : holder.atDepth(1));
    }
}
