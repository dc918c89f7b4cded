package dev.firedraft.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a model's collections, fields and steps mean, worked out once. It leaves out what a wrong model leaves unclear. */
public final class Schema {
    private final Model model;
    private final Catalog catalog;
    private final Links links;
    private final List<Shards> shards;
    private final List<Claims> claims;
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
        List<CollectionDef> implied =
                Lists.concat(Lists.map(shards, Shards::asCollection), Lists.map(claims, Claims::asCollection));
        stored = implied.isEmpty() ? catalog : new Catalog(Lists.concat(catalog.collections(), implied));
        catalog.collections().forEach(source -> derivedWrites.put(source.path(), DerivedWrite.allOf(source, links)));
        model.patterns().forEach(pattern -> bindings.put(pattern, new Bindings(pattern.allSteps())));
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

    /** Those, and the collections that they imply: the shards of counters, and the claims of unique values. */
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
}
